# Run by `cpack` on the staged files: what Debian's policy asks of a package beyond an installation.

if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

set(prefix "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
set(docs "${prefix}/${CPACK_LOOPSCOPE_DOCS}")

# Debian has one copy of the GPL. The terms of the libraries that are compiled in have to travel with them.
file(REMOVE "${docs}/LICENSE")
file(CREATE_LINK ../../common-licenses/GPL-3 "${docs}/LICENSE" SYMBOLIC)
file(COPY_FILE "${CMAKE_CURRENT_LIST_DIR}/copyright" "${docs}/copyright")
foreach(library glslang-dev libcli11-dev libtomlplusplus-dev nlohmann-json3-dev spirv-tools)
    if(EXISTS /usr/share/doc/${library}/copyright)
        file(COPY_FILE /usr/share/doc/${library}/copyright "${docs}/copyright.${library}")
    endif()
endforeach()

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${docs}/changelog" "loopscope (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
    "  * Built from the sources, whose git history lists the changes.\n\n"
    " -- ${CPACK_DEBIAN_PACKAGE_MAINTAINER}  ${date}\n")

file(GLOB added "${docs}/copyright*" "${docs}/changelog")
file(CHMOD ${added} PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
file(GLOB pages "${prefix}/${CPACK_LOOPSCOPE_MAN}/man1/*.1")
execute_process(COMMAND gzip -9n "${docs}/changelog" ${pages} COMMAND_ERROR_IS_FATAL ANY)
