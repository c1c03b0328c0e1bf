# The tools are found as programs: Debian has their CMake package only in qt6-tools-dev, with all of Qt Designer.
find_package(Qt6 6.4 REQUIRED COMPONENTS Core)
set(tools ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS})
find_program(LOOPSCOPE_LRELEASE NAMES lrelease lrelease-qt6 NAMES_PER_DIR HINTS ${tools} REQUIRED)
find_program(LOOPSCOPE_LUPDATE NAMES lupdate lupdate-qt6 NAMES_PER_DIR HINTS ${tools} REQUIRED)

set(catalog ${CMAKE_CURRENT_SOURCE_DIR}/loopscope_zh_CN.ts)
set(compiled ${CMAKE_CURRENT_BINARY_DIR}/loopscope_zh_CN.qm)
add_custom_command(OUTPUT ${compiled} DEPENDS ${catalog} VERBATIM
    COMMAND ${LOOPSCOPE_LRELEASE} -silent -nounfinished ${catalog} -qm ${compiled})
add_custom_target(translations ALL DEPENDS ${compiled})
