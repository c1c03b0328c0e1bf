# Clang's own CMake package needs all of LLVM's development files; its C API needs one header and one library.
file(GLOB llvm_roots /usr/lib/llvm-* /usr/lib64/llvm* /usr/lib/llvm/* /opt/homebrew/opt/llvm*)
list(FILTER llvm_roots EXCLUDE REGEX "[^0-9]([0-9]|1[0-6])(\\.[0-9]+)?$")
list(SORT llvm_roots COMPARE NATURAL ORDER DESCENDING)
find_path(LIBCLANG_INCLUDE_DIR clang-c/Index.h HINTS ${llvm_roots} PATH_SUFFIXES include REQUIRED)
cmake_path(GET LIBCLANG_INCLUDE_DIR PARENT_PATH llvm_root)
find_library(LIBCLANG_LIBRARY clang HINTS ${llvm_root} PATH_SUFFIXES lib lib64 REQUIRED)
# On Debian that is a link into the system's folder, so the programs need no run path to it.
file(REAL_PATH ${LIBCLANG_LIBRARY} LIBCLANG_LIBRARY)

file(STRINGS ${LIBCLANG_INCLUDE_DIR}/clang-c/Index.h operator_kinds REGEX clang_getCursorBinaryOperatorKind)
if(NOT operator_kinds)
    message(FATAL_ERROR "Loopscope needs libclang 17 or later; the one in ${llvm_root} is older.")
endif()

# The headers that come with the compiler, such as <stddef.h>.
file(GLOB resource_folders ${llvm_root}/lib/clang/* ${llvm_root}/lib64/clang/*)
list(SORT resource_folders COMPARE NATURAL ORDER DESCENDING)
find_path(LIBCLANG_RESOURCE_DIR include/stddef.h PATHS ${resource_folders} NO_DEFAULT_PATH REQUIRED)

find_package(Iconv REQUIRED)

loopscope_stage(frontend USES ir PRIVATE loopscope_poly loopscope_analysis ${LIBCLANG_LIBRARY} Iconv::Iconv)
target_include_directories(loopscope_frontend SYSTEM PRIVATE ${LIBCLANG_INCLUDE_DIR})
set_source_files_properties(unit.cpp PROPERTIES COMPILE_DEFINITIONS CLANG_RESOURCE_DIR="${LIBCLANG_RESOURCE_DIR}")
