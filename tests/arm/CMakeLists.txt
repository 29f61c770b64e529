# What a build for ARM has beyond the programs of bench/ and tests/. cmake/arm.cmake includes this.

# The probes as a program, since the host's Python cannot load a library for another CPU.
add_executable(dodeca-probe-server EXCLUDE_FROM_ALL
  ${CMAKE_CURRENT_LIST_DIR}/probe_server.cpp $<TARGET_PROPERTY:dodeca-probe,SOURCES>)
target_link_libraries(dodeca-probe-server PRIVATE dodeca dodeca_internal)

add_executable(dodeca-arm-test EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/arm_test.c)
target_link_libraries(dodeca-arm-test PRIVATE dodeca)
target_compile_options(dodeca-arm-test PRIVATE -Wall -Wextra)

set_target_properties(dodeca-probe-server dodeca-arm-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY tests)
add_custom_target(board-programs DEPENDS
  dodeca-bench dodeca-api-test dodeca-vectors-test dodeca-arm-test dodeca-probe-server)
