# engine_tests compiles these sources in every build.
if(NOT LOOPSCOPE_FUZZ)
    return()
endif()

add_executable(loopscope-fuzz entry.cpp parsers.cpp schedules.cpp files.cpp protocol.cpp)
target_include_directories(loopscope-fuzz PRIVATE ..)
target_link_libraries(loopscope-fuzz PRIVATE loopscope_core)
target_link_options(loopscope-fuzz PRIVATE -fsanitize=fuzzer)
