pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET GLOBAL hwloc)
loopscope_stage(cache USES ir PRIVATE loopscope_poly PkgConfig::HWLOC)
