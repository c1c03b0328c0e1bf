find_package(nlohmann_json 3.11 REQUIRED)
loopscope_stage(tune USES ir transform device PRIVATE loopscope_analysis loopscope_emit nlohmann_json::nlohmann_json)
