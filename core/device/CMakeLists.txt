find_package(nlohmann_json 3.11 REQUIRED)
loopscope_stage(device USES ir runner cache
                PRIVATE loopscope_poly loopscope_emit loopscope_frontend loopscope_transform nlohmann_json::nlohmann_json)

# The shipped profiles are built in, so that the programs find them wherever they are.
file(GLOB profiles CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/profiles/*.profile)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${profiles})
set(entries "")
foreach(profile ${profiles})
    cmake_path(GET profile STEM LAST_ONLY id)
    file(READ ${profile} text)
    string(APPEND entries "{\"${id}\", R\"profile(${text})profile\"},\n")
endforeach()
file(CONFIGURE OUTPUT shipped/shipped_profiles.inc CONTENT "@entries@" @ONLY)
set_source_files_properties(profile_files.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/shipped)
