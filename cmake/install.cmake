# What `make install` installs: the header, two libraries, a pkg-config file and a CMake package.
#
# The target `dodeca` is the archive that the project's own programs link, and its internal names
# are global. The installed libraries are made from it, and export what dodeca.h declares.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(staged ${PROJECT_BINARY_DIR}/staged)
set(header ${PROJECT_SOURCE_DIR}/include/dodeca.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "\nDODECA_API [^(]+" exports "${declarations}")
list(TRANSFORM exports REPLACE "^.*[ *\n]" "")
list(JOIN exports "\n" export_lines)
file(CONFIGURE OUTPUT ${staged}/exports.txt CONTENT "${export_lines}\n")

add_library(dodeca_assertions OBJECT src/api/assertions.cpp)
target_compile_options(dodeca_assertions PRIVATE -fno-exceptions)
target_link_libraries(dodeca_assertions PRIVATE dodeca_internal)

# One object, in which everything else is local. Its section groups are dissolved, or the linker
# could drop ours for a program's own copy of a template. objcopy can hide neither a "unique" symbol
# nor one in the intermediate code of link-time optimisation.
target_compile_options(dodeca_internal INTERFACE
  $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique> $<$<COMPILE_LANGUAGE:CXX>:-fno-lto>)
set(sealed ${staged}/dodeca.o)
add_custom_command(OUTPUT ${sealed}
  DEPENDS dodeca dodeca_assertions $<TARGET_OBJECTS:dodeca_assertions> ${staged}/exports.txt
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${sealed} $<TARGET_OBJECTS:dodeca_assertions>
          -Wl,--whole-archive $<TARGET_FILE:dodeca> -Wl,--no-whole-archive
  COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --keep-global-symbols=${staged}/exports.txt
          ${sealed} VERBATIM)
add_custom_target(dodeca_sealed DEPENDS ${sealed})

# A release only adds to the ABI, so the library keeps the name that it first had.
set(abi_version 0.1)
foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(dodeca_${kind} ${type} ${sealed})
  add_dependencies(dodeca_${kind} dodeca_sealed)
  set_target_properties(dodeca_${kind} PROPERTIES OUTPUT_NAME dodeca LINKER_LANGUAGE C
    ARCHIVE_OUTPUT_DIRECTORY ${staged} LIBRARY_OUTPUT_DIRECTORY ${staged})
  target_include_directories(dodeca_${kind} INTERFACE
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(dodeca_${kind} PRIVATE Threads::Threads m)
endforeach()
set_target_properties(dodeca_static PROPERTIES EXPORT_NAME static)
set_target_properties(dodeca_shared PROPERTIES EXPORT_NAME dodeca
  VERSION ${PROJECT_VERSION} SOVERSION ${abi_version})
# Without the script, gold exports names of its own.
file(CONFIGURE OUTPUT ${staged}/exports.map CONTENT "{ global: ${exports}; local: *; };\n")
target_link_options(dodeca_shared PRIVATE
  LINKER:--as-needed "LINKER:--version-script=${staged}/exports.map")
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize") # A sanitizer's functions are left to the program.
  target_link_options(dodeca_shared PRIVATE LINKER:--no-undefined)
endif()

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
