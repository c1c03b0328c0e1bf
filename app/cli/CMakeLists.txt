find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(loopscope-cli ${sources})
target_compile_definitions(loopscope-cli PRIVATE LOOPSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(loopscope-cli PRIVATE loopscope_core CLI11::CLI11 nlohmann_json::nlohmann_json fmt::fmt)
add_dependencies(loopscope-cli loopscope-runner)
