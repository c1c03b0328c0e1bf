# The layout of an installation. The programs know only the way from their own folder to the others.

set(CMAKE_INSTALL_DOCDIR share/doc/loopscope CACHE STRING "The folder of the documentation, within the prefix")
include(GNUInstallDirs)

file(RELATIVE_PATH LOOPSCOPE_DATA_FROM_PROGRAMS ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/loopscope)
file(RELATIVE_PATH LOOPSCOPE_DOCS_FROM_PROGRAMS ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DOCDIR})

# Libraries from outside the system's folders, such as a Qt of the user's own, are found after installing too.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
