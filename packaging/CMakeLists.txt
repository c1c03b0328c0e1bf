# What `cmake --install` and CPack take. The target `installable` builds all of it, and no tests.

set(data ${CMAKE_INSTALL_DATADIR}/loopscope)
set(shared ${CMAKE_INSTALL_DATAROOTDIR})

# Shows FOLDER to the programs of the build folder where an installation would have it.
function(loopscope_link_folder folder name from_programs)
    cmake_path(SET parent NORMALIZE ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${from_programs})
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${parent} NORMALIZE is_inside)
    if(is_inside)
        file(MAKE_DIRECTORY ${parent})
        file(CREATE_LINK ${folder} ${parent}/${name} SYMBOLIC)
    endif()
endfunction()

# Installs FOLDER, if there is one, in DESTINATION, and links it likewise.
function(loopscope_install_folder folder destination from_programs)
    install(DIRECTORY ${folder} DESTINATION ${destination} OPTIONAL ${ARGN})
    cmake_path(GET folder FILENAME name)
    loopscope_link_folder(${folder} ${name} ${from_programs})
endfunction()

# The JSON files among the examples only steer the window.
foreach(name examples profiles lessons)
    loopscope_install_folder(${PROJECT_SOURCE_DIR}/resources/${name} ${data} ${LOOPSCOPE_DATA_FROM_PROGRAMS}
        PATTERN report_*.json EXCLUDE)
endforeach()
loopscope_install_folder(${PROJECT_BINARY_DIR}/translations ${data} ${LOOPSCOPE_DATA_FROM_PROGRAMS}
    FILES_MATCHING PATTERN *.qm PATTERN CMakeFiles EXCLUDE)
loopscope_install_folder(${PROJECT_SOURCE_DIR}/docs ${CMAKE_INSTALL_DOCDIR} ${LOOPSCOPE_DOCS_FROM_PROGRAMS})
# What the runner is built from for another machine.
set(runner_source ${data}/runner-source)
install(FILES ../CMakeLists.txt ../CMakePresets.json DESTINATION ${runner_source})
install(FILES toolchain.cmake runner_only.cmake DESTINATION ${runner_source}/packaging)
install(FILES ../core/CMakeLists.txt DESTINATION ${runner_source}/core)
install(DIRECTORY ../core/ir ../core/runner DESTINATION ${runner_source}/core)
install(DIRECTORY ../app/runner DESTINATION ${runner_source}/app)
loopscope_link_folder(${PROJECT_SOURCE_DIR} runner-source ${LOOPSCOPE_DATA_FROM_PROGRAMS})

install(FILES ../README.md ../LICENSE TYPE DOC)

set(programs loopscope-cli loopscope-runner)
if(TARGET loopscope)
    list(APPEND programs loopscope)
    install(FILES desktop/loopscope.desktop DESTINATION ${shared}/applications)
    install(FILES desktop/loopscope.xml DESTINATION ${shared}/mime/packages)
    install(FILES desktop/local.loopscope.Loopscope.metainfo.xml DESTINATION ${shared}/metainfo)
    install(FILES ../resources/icons/loopscope.svg DESTINATION ${shared}/icons/hicolor/scalable/apps)
endif()
install(TARGETS ${programs})

# A page takes its program's commands from that program's help, so it cannot fall behind.
set(pages "")
foreach(program ${programs})
    set(template ${CMAKE_CURRENT_SOURCE_DIR}/man/${program}.1.in)
    set(page ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
    set(helper "")
    if(program STREQUAL loopscope-cli AND NOT CMAKE_CROSSCOMPILING)
        set(helper $<TARGET_FILE:${program}>)
    endif()
    add_custom_command(OUTPUT ${page} DEPENDS ${template} ${helper} man/write_page.cmake VERBATIM
        COMMAND ${CMAKE_COMMAND} -DTEMPLATE=${template} -DPAGE=${page} -DVERSION=${PROJECT_VERSION} -DPROGRAM=${helper}
                -P ${CMAKE_CURRENT_SOURCE_DIR}/man/write_page.cmake)
    list(APPEND pages ${page})
endforeach()
install(FILES ${pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

add_custom_target(installable ALL DEPENDS ${pages})
add_dependencies(installable ${programs})

include(debian/package.cmake)
