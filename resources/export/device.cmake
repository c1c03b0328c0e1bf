
find_package(@api@ REQUIRED)
find_package(Threads REQUIRED)
target_link_libraries(@name@_needs INTERFACE @api@::@api@ Threads::Threads)

# The device's code is built in: @name@.c includes each file's bytes as a list of numbers.
foreach(file @files@)
    file(READ ${file} digits HEX)
    string(REGEX REPLACE "(..)" "0x\\1," numbers "${digits}")
    file(GENERATE OUTPUT embedded/${file}.inc CONTENT "${numbers}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endforeach()
target_include_directories(@name@_needs INTERFACE ${PROJECT_BINARY_DIR}/embedded)
