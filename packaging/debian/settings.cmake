# Read by each run of `cpack`: the settings that depend on who packs, and on this system's packages.

if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

# Appends the package that holds FILE to a list of relations.
function(add_owner_of file relations)
    file(REAL_PATH "${file}" file)
    execute_process(COMMAND dpkg-query --search "${file}" OUTPUT_VARIABLE answer ERROR_QUIET)
    if(NOT answer MATCHES "^([a-z0-9][a-z0-9.+-]*):")
        message(FATAL_ERROR "Loopscope needs ${file}, which no Debian package holds, so a .deb cannot ask for it. "
                            "Build with Debian's packages, or use `cmake --install`.")
    endif()
    set(${relations} "${${relations}}, ${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()

add_owner_of("${CPACK_LOOPSCOPE_CLANG_HEADERS}/stddef.h" CPACK_DEBIAN_PACKAGE_DEPENDS)
if(CPACK_LOOPSCOPE_ONEDNN)
    add_owner_of("${CPACK_LOOPSCOPE_ONEDNN}" CPACK_DEBIAN_PACKAGE_RECOMMENDS)
endif()

# The maintainer is whoever packs, and is found as Debian's own tools do it.
if(NOT CPACK_DEBIAN_PACKAGE_MAINTAINER)
    execute_process(COMMAND id -un OUTPUT_VARIABLE name OUTPUT_STRIP_TRAILING_WHITESPACE)
    cmake_host_system_information(RESULT host QUERY HOSTNAME)
    set(address "${name}@${host}")
    if(NOT "$ENV{DEBFULLNAME}" STREQUAL "")
        set(name "$ENV{DEBFULLNAME}")
    endif()
    if(NOT "$ENV{DEBEMAIL}" STREQUAL "")
        set(address "$ENV{DEBEMAIL}")
    endif()
    set(CPACK_DEBIAN_PACKAGE_MAINTAINER "${name} <${address}>")
endif()
