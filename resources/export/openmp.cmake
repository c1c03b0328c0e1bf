
find_package(OpenMP QUIET)
if(OpenMP_C_FOUND)
    target_link_libraries(@name@_needs INTERFACE OpenMP::OpenMP_C)
else()
    message(STATUS "This compiler has no OpenMP, so @name@ will run on one thread.")
endif()
