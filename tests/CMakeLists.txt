find_package(Qt6 6.4 REQUIRED COMPONENTS Core Test)

add_library(loopscope_test_main STATIC support/main.cpp support/far_side.cpp)
target_include_directories(loopscope_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(loopscope_test_main PUBLIC Qt6::Test loopscope_core fmt::fmt)

add_library(size_limit_layer MODULE layers/size_limit.cpp)
target_include_directories(size_limit_layer SYSTEM PRIVATE ${OPENCL_HEADERS})
set_target_properties(size_limit_layer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

# Builds the suites in FOLDERS into one program, to keep link times short. Each file NAME_test.cpp is one CTest test.
function(loopscope_test_program program)
    cmake_parse_arguments(PARSE_ARGV 1 TEST "" "" "FOLDERS;LINK;ENVIRONMENT")
    list(TRANSFORM TEST_FOLDERS APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS ${TEST_FOLDERS})
    add_executable(${program} ${sources})
    # Without the dependency, CMake 3.25 does not run moc on a newly added file.
    set_target_properties(${program} PROPERTIES AUTOMOC ON AUTOGEN_TARGET_DEPENDS "${sources}")
    target_compile_options(${program} PRIVATE -O0)
    target_link_libraries(${program} PRIVATE loopscope_test_main ${TEST_LINK})
    add_dependencies(${program} size_limit_layer)
    foreach(source ${sources})
        if(source MATCHES "/([a-z0-9_]+)_test\\.cpp$")
            add_test(NAME ${CMAKE_MATCH_1} COMMAND ${program} ${CMAKE_MATCH_1} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
            set_tests_properties(${CMAKE_MATCH_1} PROPERTIES TIMEOUT 900 ENVIRONMENT "${TEST_ENVIRONMENT}")
        endif()
    endforeach()
endfunction()

loopscope_test_program(engine_tests FOLDERS ir poly frontend analysis transform lower emit cache runner device remote explain tune saved lesson export report cli fuzz)
add_dependencies(engine_tests loopscope-runner loopscope-cli)

foreach(folder views benchmarks fuzz)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        add_subdirectory(${folder})
    endif()
endforeach()
