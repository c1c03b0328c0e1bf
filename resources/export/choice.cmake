
set(@NAME@_SCHEDULE "" CACHE STRING "The number of the schedule to use; if empty, the device's name decides")
if(NOT @NAME@_SCHEDULE STREQUAL "")
    target_compile_definitions(@name@_kernel PRIVATE @NAME@_SCHEDULE=${@NAME@_SCHEDULE})
endif()
