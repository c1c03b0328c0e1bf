pkg_check_modules(ISL REQUIRED IMPORTED_TARGET GLOBAL isl)
loopscope_stage(poly USES ir)
target_link_libraries(loopscope_poly PUBLIC PkgConfig::ISL)
