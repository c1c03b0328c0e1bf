
# The code was built with these flags when it was checked. For another machine, replace -march.
set(@NAME@_FLAGS "@flags@" CACHE STRING "The compiler's flags for the kernel")
separate_arguments(flags UNIX_COMMAND "${@NAME@_FLAGS}")
set_source_files_properties(@files@ PROPERTIES COMPILE_OPTIONS "${flags}")
