add_executable(loopscope-runner main.cpp)
target_link_libraries(loopscope-runner PRIVATE loopscope_runner)
