# The .deb that `cpack` makes in the build folder.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME loopscope)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "explorer for the optimisation of C loop nests")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Loopscope opens a C kernel and unrolls, tiles, reorders, fuses and splits its
loops. After each step it shows the new code, its size, what fits in which
cache, and a verified time from the CPU and from OpenCL and Vulkan devices.
A step that would change the result is refused.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)

# dpkg-shlibdeps finds the libraries that are linked. What is opened at run time is named here, and in settings.cmake.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Reading a kernel takes the C library's headers, with or without a compiler.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6-dev | libc-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "gcc | c-compiler, ocl-icd-libopencl1, pocl-opencl-icd | opencl-icd, libvulkan1, mesa-vulkan-drivers | vulkan-icd")
if(TARGET loopscope)
    string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", qt6-translations-l10n, fonts-wqy-microhei | fonts-noto-cjk")
endif()
# For building an export, and for the headers of kernels in C++ files.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, openssh-client, adb")

set(CPACK_LOOPSCOPE_CLANG_HEADERS ${LIBCLANG_RESOURCE_DIR}/include)
if(LOOPSCOPE_ONEDNN AND ONEDNN_HEADERS AND ONEDNN_LIBRARY)
    set(CPACK_LOOPSCOPE_ONEDNN ${ONEDNN_LIBRARY})
endif()
set(CPACK_LOOPSCOPE_DOCS ${CMAKE_INSTALL_DOCDIR})
set(CPACK_LOOPSCOPE_MAN ${CMAKE_INSTALL_MANDIR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/settings.cmake)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/policy.cmake)
include(CPack)
