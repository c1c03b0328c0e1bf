find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Svg)

# QScintilla has no CMake package.
find_path(QSCINTILLA_INCLUDE Qsci/qsciscintilla.h REQUIRED
    HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_HEADERS} PATH_SUFFIXES qt6)
find_library(QSCINTILLA_LIBRARY NAMES qscintilla2_qt6 REQUIRED HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_LIBS})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(loopscope_views STATIC ${sources})
set_target_properties(loopscope_views PROPERTIES AUTOMOC ON)
target_include_directories(loopscope_views PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(loopscope_views SYSTEM PUBLIC ${QSCINTILLA_INCLUDE})
target_link_libraries(loopscope_views PUBLIC loopscope_core Qt6::Widgets PRIVATE Qt6::Svg ${QSCINTILLA_LIBRARY})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB files CONFIGURE_DEPENDS ${resources}/icons/* ${resources}/themes/* ${resources}/examples/*)
qt_add_resources(loopscope_views resources PREFIX / BASE ${resources} FILES ${files})
