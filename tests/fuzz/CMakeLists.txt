# engine_tests compiles these sources in every build.
if(NOT LOOPSCOPE_FUZZ)
    return()
endif()

add_executable(loopscope-fuzz entry.cpp parsers.cpp schedules.cpp files.cpp protocol.cpp)
target_include_directories(loopscope-fuzz PRIVATE ..)
target_link_libraries(loopscope-fuzz PRIVATE loopscope_core)
target_link_options(loopscope-fuzz PRIVATE -fsanitize=fuzzer)
# glslang is built without the type information that this check needs.
set_property(SOURCE ${PROJECT_SOURCE_DIR}/core/runner/glsl_compiler.cpp TARGET_DIRECTORY loopscope_runner
    APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize=vptr)
