# The programs that the Python tests drive.

add_library(dodeca-probe MODULE ${PROJECT_SOURCE_DIR}/bounds-checker/probe_library.cpp)
target_link_libraries(dodeca-probe PRIVATE dodeca dodeca_internal)
dodeca_for_each_entry(dodeca-probe c/probe_entry.cpp SHIPPED ENTRIES ${DODECA_ENTRIES})

add_executable(dodeca-api-test c/api_test.c)
target_link_libraries(dodeca-api-test PRIVATE dodeca Threads::Threads m)
target_compile_options(dodeca-api-test PRIVATE -Wall -Wextra)

add_executable(dodeca-vectors-test c/vectors_test.c)
target_link_libraries(dodeca-vectors-test PRIVATE dodeca)
target_compile_options(dodeca-vectors-test PRIVATE -Wall -Wextra)

# Only the tests need these, and `make bench` should not wait for them.
set_target_properties(dodeca-probe dodeca-api-test dodeca-vectors-test PROPERTIES EXCLUDE_FROM_ALL ON)
add_custom_target(test-programs DEPENDS dodeca-probe dodeca-api-test dodeca-vectors-test)

add_executable(dodeca-eth-test EXCLUDE_FROM_ALL c/eth_test.c)
target_link_libraries(dodeca-eth-test PRIVATE dodeca)
target_compile_options(dodeca-eth-test PRIVATE -Wall -Wextra)
add_dependencies(test-programs dodeca-eth-test)
