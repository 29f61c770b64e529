# What a build for ARM has beyond the programs of bench/ and tests/. cmake/architecture.cmake includes this.

set(here ${CMAKE_CURRENT_LIST_DIR})
add_executable(dodeca-arm-test EXCLUDE_FROM_ALL ${here}/arm_test.c)
add_executable(dodeca-secret-path EXCLUDE_FROM_ALL ${here}/secret_path.c)

# The probes as a program, since the host's Python cannot load a library for another CPU. It has the
# kernels that the host cannot test: those for ARM, residues in its vectors, and integers on 32 bits.
set(probed "")
foreach(entry IN LISTS DODECA_ENTRIES)
  set(backend ${${entry}_BACKEND})
  if(${backend}_ARCHITECTURE OR ${backend}_REPRESENTATION STREQUAL "residues"
     OR (${backend}_REPRESENTATION STREQUAL "integers" AND CMAKE_SIZEOF_VOID_P EQUAL 4))
    list(APPEND probed ${entry})
  endif()
endforeach()
dodeca_list_entries(${generated}/probed/entries.hpp ${probed})
add_executable(dodeca-probe-server EXCLUDE_FROM_ALL
  ${here}/probe_server.cpp ${PROJECT_SOURCE_DIR}/tests/probe/probe_library.cpp)
target_include_directories(dodeca-probe-server PRIVATE ${generated}/probed)
dodeca_for_each_entry(dodeca-probe-server ${here}/../probe/shipped_entry.cpp SHIPPED
  ENTRIES ${probed} LINK probing)

foreach(program IN ITEMS dodeca-arm-test dodeca-secret-path dodeca-probe-server)
  target_link_libraries(${program} PRIVATE dodeca dodeca_internal Threads::Threads)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
endforeach()

add_custom_target(board-programs DEPENDS
  dodeca-bench dodeca-api-test dodeca-vectors-test dodeca-eth-test dodeca-arm-test)
add_custom_target(emulator-programs DEPENDS
  dodeca-curve-init dodeca-secret-path dodeca-probe-server dodeca-stack-test)

if(architecture STREQUAL aarch64)
  add_executable(dodeca-dit-test EXCLUDE_FROM_ALL ${here}/dit_test.c)
  target_link_libraries(dodeca-dit-test PRIVATE dodeca-operations)
  target_link_options(dodeca-dit-test PRIVATE LINKER:--wrap=getauxval,--wrap=pthread_create
    LINKER:--wrap=dodeca_declassify,--wrap=_ZN6dodeca3api10wipe_stackEm)
  set_target_properties(dodeca-dit-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
  add_dependencies(board-programs dodeca-dit-test)
endif()
