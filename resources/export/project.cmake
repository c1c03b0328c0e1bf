# Builds the library @name@_kernel. Another project can add this folder with add_subdirectory, and link to that.
cmake_minimum_required(VERSION 3.16)
project(@name@ LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_alone)
option(@NAME@_CHECKS "Build the self-check and the benchmark" ${is_alone})
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)

# What the library's sources need.
add_library(@name@_needs INTERFACE)
target_link_libraries(@name@_needs INTERFACE m)

add_library(@name@_kernel STATIC @sources@)
set_target_properties(@name@_kernel PROPERTIES OUTPUT_NAME @name@ POSITION_INDEPENDENT_CODE ON)
target_include_directories(@name@_kernel PUBLIC .)
target_link_libraries(@name@_kernel PRIVATE @name@_needs)
@settings@
if(NOT @NAME@_CHECKS)
    return()
endif()

find_package(Threads REQUIRED)
add_library(@name@_harness STATIC check/harness.c check/cases.c check/calls.c @originals@)
target_compile_options(@name@_harness PRIVATE -O2)
target_link_libraries(@name@_harness PUBLIC @name@_kernel @name@_needs Threads::Threads)
# The original is the standard, so none of its arithmetic may be fused or reordered.
set_source_files_properties(@originals@ PROPERTIES COMPILE_OPTIONS "-w;-fno-fast-math;-ffp-contract=off;-frounding-math")

add_executable(@name@_check check/check.c)
add_executable(@name@_benchmark check/benchmark.c)
target_link_libraries(@name@_check PRIVATE @name@_harness)
target_link_libraries(@name@_benchmark PRIVATE @name@_harness)

enable_testing()
add_test(NAME @name@_check COMMAND @name@_check)
@further checks@
