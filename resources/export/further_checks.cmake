
# Every schedule is checked here, whichever this machine would choose.
foreach(schedule RANGE 1 @count@)
    set(check @name@_check_${schedule})
    add_executable(${check} check/check.c @name@.c)
    target_compile_definitions(${check} PRIVATE @NAME@_SCHEDULE=${schedule} CHECK_MAY_SKIP)
    target_link_libraries(${check} PRIVATE @name@_harness)
    add_test(NAME ${check} COMMAND ${check})
    set_tests_properties(${check} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
