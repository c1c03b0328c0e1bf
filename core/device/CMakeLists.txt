find_package(nlohmann_json 3.11 REQUIRED)
loopscope_stage(device USES ir runner cache
                PRIVATE loopscope_poly loopscope_emit loopscope_frontend loopscope_transform nlohmann_json::nlohmann_json)

loopscope_build_in(profile_files.cpp shipped_profiles.inc ${PROJECT_SOURCE_DIR}/resources/profiles/*.profile)
