# Builds loopscope-runner alone, for this machine or another. It takes only headers from its four dependencies, and
# those are the same for every target. They are linked into a folder of their own, since a cross-compiler must not see
# the C library's headers beside them.

set(portable_headers ${PROJECT_BINARY_DIR}/portable_headers)
file(MAKE_DIRECTORY ${portable_headers})
foreach(header fmt/format.h nlohmann/json.hpp CL/cl.h vulkan/vulkan.h)
    cmake_path(GET header PARENT_PATH folder)
    find_path(${folder}_HEADERS ${header} PATHS /usr/local/include /usr/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    file(CREATE_LINK ${${folder}_HEADERS}/${folder} ${portable_headers}/${folder} SYMBOLIC)
endforeach()
if(EXISTS ${vulkan_HEADERS}/vk_video)
    file(CREATE_LINK ${vulkan_HEADERS}/vk_video ${portable_headers}/vk_video SYMBOLIC)
endif()
include_directories(SYSTEM ${portable_headers})
add_library(fmt::fmt-header-only INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY=1)
add_library(fmt::fmt ALIAS fmt::fmt-header-only)

find_package(Threads REQUIRED)
add_subdirectory(core)
add_subdirectory(app/runner)
# The C library stays shared, as drivers and kernels are loaded through it.
target_link_options(loopscope-runner PRIVATE -s $<$<CXX_COMPILER_ID:GNU>:-static-libstdc++ -static-libgcc>)
install(TARGETS loopscope-runner)
