add_executable(matmul_benchmark matmul.cpp)
target_link_libraries(matmul_benchmark PRIVATE loopscope_core fmt::fmt)
add_dependencies(matmul_benchmark loopscope-runner)
