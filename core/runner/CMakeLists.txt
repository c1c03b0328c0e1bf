loopscope_stage(runner PORTABLE USES ir PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
if(NOT LOOPSCOPE_RUNNER_ONLY)
    find_package(nlohmann_json 3.11 REQUIRED)
    find_path(OPENCL_HEADERS CL/cl.h REQUIRED)
    find_path(VULKAN_HEADERS vulkan/vulkan.h REQUIRED)
    find_package(glslang CONFIG REQUIRED)
    target_link_libraries(loopscope_runner
        PRIVATE nlohmann_json::nlohmann_json glslang::glslang glslang::SPIRV glslang::glslang-default-resource-limits)
    target_include_directories(loopscope_runner SYSTEM PRIVATE ${OPENCL_HEADERS} ${VULKAN_HEADERS})
    # glslang has no run-time type information, without which the sanitizer's check of dynamic types does not link.
    set_source_files_properties(glsl_compiler.cpp PROPERTIES
        COMPILE_DEFINITIONS LOOPSCOPE_GLSLANG COMPILE_OPTIONS -fno-sanitize=vptr)
endif()
# Test data has to be the same to the last bit on every machine, as one may run the original for another.
target_compile_options(loopscope_runner PRIVATE -ffp-contract=off)
# These loops pass over every element of every array in each measurement.
set_source_files_properties(compare.cpp original.cpp test_data.cpp PROPERTIES COMPILE_OPTIONS -O2)

# oneDNN is opened at run time, so that OpenMP starts only once a job has said how many threads it wants.
option(LOOPSCOPE_ONEDNN "Compare matrix products and convolutions with oneDNN, if it is installed" ON)
find_path(ONEDNN_HEADERS oneapi/dnnl/dnnl.h)
find_library(ONEDNN_LIBRARY dnnl)
set(needs_onednn onednn/api.cpp onednn/fusion.cpp onednn/operands.cpp)
if(LOOPSCOPE_ONEDNN AND ONEDNN_HEADERS AND ONEDNN_LIBRARY)
    cmake_path(GET ONEDNN_LIBRARY PARENT_PATH folder)
    set_source_files_properties(onednn.cpp ${needs_onednn} PROPERTIES
        COMPILE_OPTIONS -I${ONEDNN_HEADERS} COMPILE_DEFINITIONS LOOPSCOPE_ONEDNN_FOLDER="${folder}")
    # A oneDNN that brings its own C++ library, as conda's does, loads only if the runner starts with that one.
    if(EXISTS ${folder}/libstdc++.so.6 AND NOT folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
        target_link_options(loopscope_runner INTERFACE
            "$<$<STREQUAL:$<TARGET_PROPERTY:NAME>,loopscope-runner>:LINKER:-rpath,${folder}>")
    endif()
else()
    set_source_files_properties(${needs_onednn} PROPERTIES HEADER_FILE_ONLY ON)
endif()
