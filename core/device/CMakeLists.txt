find_package(nlohmann_json 3.11 REQUIRED)
loopscope_stage(device USES ir runner cache
                PRIVATE loopscope_poly loopscope_emit loopscope_frontend loopscope_transform nlohmann_json::nlohmann_json)

loopscope_build_in(profile_files.cpp shipped_profiles.inc ${PROJECT_SOURCE_DIR}/resources/profiles/*.profile)

set_source_files_properties(remote/runner_files.cpp PROPERTIES COMPILE_DEFINITIONS LOOPSCOPE_VERSION="${PROJECT_VERSION}")
set_source_files_properties(installation.cpp PROPERTIES COMPILE_DEFINITIONS
    "DATA_FROM_PROGRAMS=\"${LOOPSCOPE_DATA_FROM_PROGRAMS}\";DOCS_FROM_PROGRAMS=\"${LOOPSCOPE_DOCS_FROM_PROGRAMS}\"")
