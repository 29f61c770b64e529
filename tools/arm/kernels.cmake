# The kernels that estimate.py disassembles, compiled as they ship. The program is never run.

set(modelled ${DODECA_FLOAT_ENTRIES})
list(FILTER modelled INCLUDE REGEX "_float_neon$")
if(architecture STREQUAL aarch64 AND modelled)
  add_executable(dodeca-kernels EXCLUDE_FROM_ALL)
  target_link_options(dodeca-kernels PRIVATE -nostartfiles -Wl,--entry=0)
  foreach(entry IN LISTS modelled)
    set(integers ${${entry}_CURVE}_mont_arm64)
    if(integers IN_LIST DODECA_ENTRIES)
      list(APPEND modelled ${integers})
      target_sources(dodeca-kernels PRIVATE ${${integers}_OBJECT})
    endif()
  endforeach()
  dodeca_for_each_entry(dodeca-kernels ${CMAKE_CURRENT_LIST_DIR}/kernels.cpp
    SHIPPED ENTRIES ${modelled})
else()
  list(JOIN DODECA_FLOAT_CURVES ", " choices)
  add_custom_target(dodeca-kernels VERBATIM
    COMMAND ${CMAKE_COMMAND} -E echo "The estimate needs one of these curves: ${choices}."
    COMMAND ${CMAKE_COMMAND} -E false)
endif()
