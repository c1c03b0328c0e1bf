find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)
if(NOT TARGET loopscope_views)
    return()
endif()

loopscope_test_program(window_tests FOLDERS . LINK loopscope_views ENVIRONMENT QT_QPA_PLATFORM=offscreen)
add_dependencies(window_tests loopscope-runner translations)

add_test(NAME translations COMMAND ${PROJECT_SOURCE_DIR}/translations/catalog.sh check)
set_tests_properties(translations catalog PROPERTIES ENVIRONMENT_MODIFICATION LUPDATE=set:${LOOPSCOPE_LUPDATE})

add_executable(edit_latency ../benchmarks/edit_latency.cpp)
target_link_libraries(edit_latency PRIVATE loopscope_views fmt::fmt)
add_dependencies(edit_latency loopscope-runner)
