# Precompiled system headers, which are compiled again when the system's libraries change.

# Precompiles the named headers for `target`.
#
# A package manager dates a new header by its release, which is mostly before the last build. Ninja
# would keep the old declarations, and the compiler would mix them with the new. So one more header
# records the dates of the C and C++ libraries' headers.
function(dodeca_precompile target)
  set(dates "")
  foreach(directory IN LISTS CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    foreach(header stdlib.h vector)
      file(TIMESTAMP ${directory}/${header} date UTC)
      string(APPEND dates " ${date}")
    endforeach()
  endforeach()
  set(record ${CMAKE_BINARY_DIR}/system_dates.hpp)
  file(CONFIGURE OUTPUT ${record} CONTENT "//${dates}\n")
  target_precompile_headers(${target} PRIVATE ${record} ${ARGN})
endfunction()
