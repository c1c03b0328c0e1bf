pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET GLOBAL hwloc)

loopscope_stage(cache USES ir PRIVATE loopscope_analysis loopscope_lower loopscope_transform PkgConfig::HWLOC)

# Every simulated access passes through these.
set_source_files_properties(simulator/backlog.cpp simulator/machine.cpp
    PROPERTIES COMPILE_OPTIONS -O2)
