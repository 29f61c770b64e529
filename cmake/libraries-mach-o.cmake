# Makes dodeca_static and dodeca_shared for macOS, from the objects of `dodeca`.
#
# All but the functions of dodeca.h is compiled as hidden, so the shared library exports no more. In
# the archive, the hidden names stay visible to the linker of a program.

set(objects $<TARGET_OBJECTS:dodeca>)
foreach(entry IN LISTS DODECA_ENTRIES)
  list(APPEND objects $<TARGET_OBJECTS:dodeca_${entry}>)
endforeach()

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(dodeca_${kind} ${type} ${objects})
  add_dependencies(dodeca_${kind} dodeca)
endforeach()
set_target_properties(dodeca_static PROPERTIES LINKER_LANGUAGE C)
# A program finds the shared library by this name, with no search path. Every Mac has libc++.
set_target_properties(dodeca_shared PROPERTIES LINKER_LANGUAGE CXX
  INSTALL_NAME_DIR "${CMAKE_INSTALL_FULL_LIBDIR}")
