find_package(tomlplusplus 3.3 REQUIRED)
loopscope_stage(saved USES ir frontend device PRIVATE loopscope_transform tomlplusplus::tomlplusplus)
