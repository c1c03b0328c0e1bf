
# The code was timed with these flags. For another machine, replace -march=native.
set(@NAME@_FLAGS "@flags@" CACHE STRING "The compiler's flags for the kernel")
separate_arguments(flags UNIX_COMMAND "${@NAME@_FLAGS}")
set_source_files_properties(@files@ PROPERTIES COMPILE_OPTIONS "${flags}")
