# What `make install` installs: the header, two libraries, a pkg-config file and a CMake package.
#
# The target `dodeca` is the archive that the project's own programs link, and its internal names
# are global. The installed libraries are made from it, and export what dodeca.h declares.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(staged ${PROJECT_BINARY_DIR}/staged)
set(header ${PROJECT_SOURCE_DIR}/include/dodeca.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} header_text)
string(REGEX MATCHALL "\nDODECA_API [^(]+" exports "${header_text}")
list(TRANSFORM exports REPLACE "^.*[ *\n]" "")

if(APPLE)
  include(${CMAKE_CURRENT_LIST_DIR}/libraries-mach-o.cmake)
else()
  include(${CMAKE_CURRENT_LIST_DIR}/libraries-elf.cmake)
endif()

# A release only adds to the ABI, so the library keeps the name that it first had.
set(abi_version 0.1)
foreach(kind static shared)
  set_target_properties(dodeca_${kind} PROPERTIES OUTPUT_NAME dodeca
    ARCHIVE_OUTPUT_DIRECTORY ${staged} LIBRARY_OUTPUT_DIRECTORY ${staged})
  target_include_directories(dodeca_${kind} INTERFACE
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(dodeca_${kind} PRIVATE Threads::Threads m)
endforeach()
set_target_properties(dodeca_static PROPERTIES EXPORT_NAME static)
set_target_properties(dodeca_shared PROPERTIES EXPORT_NAME dodeca
  VERSION ${PROJECT_VERSION} SOVERSION ${abi_version})

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/dodeca)
write_basic_package_version_file(${staged}/dodeca-config-version.cmake
  COMPATIBILITY AnyNewerVersion)

# The pkg-config file finds the rest from its own place, so the prefix may move.
set(pkgconfig_directory ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${pkgconfig_directory}
  OUTPUT_VARIABLE relative_includedir)
configure_file(${CMAKE_CURRENT_LIST_DIR}/dodeca.pc.in ${staged}/dodeca.pc @ONLY)

install(FILES ${header} TYPE INCLUDE)
install(TARGETS dodeca_static dodeca_shared EXPORT dodeca-targets)
install(EXPORT dodeca-targets NAMESPACE dodeca:: DESTINATION ${package_directory})
install(FILES ${CMAKE_CURRENT_LIST_DIR}/dodeca-config.cmake ${staged}/dodeca-config-version.cmake
  DESTINATION ${package_directory})
install(FILES ${staged}/dodeca.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
