# The kernels of the backends for AArch64, compiled as they ship, for estimate.py.

set(modelled "")
foreach(entry IN LISTS DODECA_ENTRIES)
  if(${${entry}_BACKEND}_ARCHITECTURE STREQUAL aarch64)
    list(APPEND modelled ${entry})
  endif()
endforeach()
dodeca_list_entries(${generated}/modelled_entries.hpp ${modelled})
add_executable(dodeca-kernels EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/main.cpp)
target_link_libraries(dodeca-kernels PRIVATE dodeca_internal)
foreach(entry IN LISTS modelled)
  target_sources(dodeca-kernels PRIVATE ${${entry}_OBJECT})
endforeach()
dodeca_for_each_entry(dodeca-kernels ${CMAKE_CURRENT_LIST_DIR}/kernels.cpp
  SHIPPED ENTRIES ${modelled})
