cmake_minimum_required(VERSION 3.25)
project(Loopscope VERSION 0.1.0 LANGUAGES C CXX)

option(LOOPSCOPE_WINDOW "Build the window" ON)
option(LOOPSCOPE_TESTS "Build the tests and benchmarks" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(packaging/toolchain.cmake)
include(packaging/folders.cmake)

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)

add_subdirectory(core)
if(LOOPSCOPE_WINDOW)
    add_subdirectory(views)
endif()
add_subdirectory(app)
add_subdirectory(packaging)
if(LOOPSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
