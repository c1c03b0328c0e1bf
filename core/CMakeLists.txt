# Makes the current folder the library `loopscope_NAME`. Its headers are reached as "NAME/file.h" through a folder
# that holds only this stage, so including a stage that is not among USES fails to compile. A PORTABLE stage is part
# of the runner, which is copied to other machines and so must not need {fmt}'s shared library.
function(loopscope_stage name)
    cmake_parse_arguments(PARSE_ARGV 1 STAGE "PORTABLE" "" "USES;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    set(headers ${PROJECT_BINARY_DIR}/stages/${name})
    file(MAKE_DIRECTORY ${headers})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/${name} SYMBOLIC)
    add_library(loopscope_${name} STATIC ${sources})
    target_include_directories(loopscope_${name} PUBLIC ${headers})
    list(TRANSFORM STAGE_USES PREPEND loopscope_)
    target_link_libraries(loopscope_${name} PUBLIC ${STAGE_USES}
        PRIVATE $<IF:$<BOOL:${STAGE_PORTABLE}>,fmt::fmt-header-only,fmt::fmt> ${STAGE_PRIVATE})
endfunction()

# Lets `source` include `table`, which has a row {"FILE", "TEXT"} for each file that matches `pattern`. The programs
# then find those texts wherever they are.
function(loopscope_build_in source table pattern)
    file(GLOB files CONFIGURE_DEPENDS ${pattern})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    set(rows "")
    foreach(file ${files})
        cmake_path(GET file FILENAME name)
        file(READ ${file} text)
        string(APPEND rows "{\"${name}\", R\"built_in(${text})built_in\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT built_in/${table} CONTENT "@rows@" @ONLY)
    set_source_files_properties(${source} PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/built_in)
endfunction()

add_library(loopscope_core INTERFACE)
set(stages ir poly frontend analysis transform lower emit cache runner device explain tune saved lesson export report)
if(LOOPSCOPE_RUNNER_ONLY)
    set(stages ir runner)
endif()
foreach(stage ${stages})
    add_subdirectory(${stage})
    target_link_libraries(loopscope_core INTERFACE loopscope_${stage})
endforeach()

if(LOOPSCOPE_FUZZ)
    # The stages that read files and streams tell libFuzzer what they cover.
    foreach(stage ir frontend transform runner device tune saved lesson)
        target_compile_options(loopscope_${stage} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
endif()
