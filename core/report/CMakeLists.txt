loopscope_stage(report USES ir cache device PRIVATE loopscope_emit loopscope_explain)
set_source_files_properties(report.cpp PROPERTIES COMPILE_DEFINITIONS LOOPSCOPE_VERSION="${PROJECT_VERSION}")

file(READ style.css style)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS style.css)
file(CONFIGURE OUTPUT shipped/style.inc CONTENT "R\"style(@style@)style\"\n" @ONLY)
set_source_files_properties(report.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/shipped)
