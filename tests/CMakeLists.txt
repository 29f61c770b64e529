# The programs that the Python tests drive. `make bench` does not wait for any of them.

option(DODECA_FUZZER "Let the library guide dodeca-fuzz; needs Clang and a sanitizer" OFF)
set(DODECA_SANITIZERS "" CACHE STRING "Sanitizers for all but the backends, which keep their speed")

add_library(probing INTERFACE)
target_include_directories(probing INTERFACE ${PROJECT_SOURCE_DIR}/bounds-checker)
target_link_libraries(probing INTERFACE dodeca_internal)

# Of the library, the probes need only its assembly.
dodeca_select(selected sample)
set(sample "")
foreach(entry IN LISTS selected)
  if(${entry}_BACKEND IN_LIST runnable)
    list(APPEND sample ${entry})
  endif()
endforeach()
dodeca_list_entries(${generated}/sample/entries.hpp ${sample})
add_library(dodeca-probe MODULE EXCLUDE_FROM_ALL probe/probe_library.cpp)
target_include_directories(dodeca-probe PRIVATE ${generated}/sample)
target_link_libraries(dodeca-probe PRIVATE probing)
dodeca_for_each_entry(dodeca-probe probe/shipped_entry.cpp SHIPPED ENTRIES ${sample} LINK probing)
foreach(entry IN LISTS sample)
  target_sources(dodeca-probe PRIVATE ${${entry}_OBJECT})
endforeach()

add_library(dodeca-operations STATIC EXCLUDE_FROM_ALL
  c/operations.c c/protocols.c c/provers.c c/subject.c)
target_compile_definitions(dodeca-operations PRIVATE
  DODECA_PROVERS="${CMAKE_CURRENT_SOURCE_DIR}/vectors/provers")
target_link_libraries(dodeca-operations PUBLIC dodeca Threads::Threads m)
target_compile_options(dodeca-operations PUBLIC -Wall -Wextra)

# Further arguments are options for the linker.
function(dodeca_test_program name source)
  add_executable(${name} EXCLUDE_FROM_ALL c/${source})
  target_link_libraries(${name} PRIVATE dodeca-operations)
  target_link_options(${name} PRIVATE ${ARGN})
endfunction()

dodeca_test_program(dodeca-api-test api_test.c)
dodeca_test_program(dodeca-vectors-test vectors_test.c)
dodeca_test_program(dodeca-eth-test eth_test.c)
dodeca_test_program(dodeca-precompiles-test precompiles_test.c)
dodeca_test_program(dodeca-bls-test bls_test.c LINKER:--wrap=getentropy)
dodeca_test_program(dodeca-scalars scalars.c)
dodeca_test_program(dodeca-groth16-test groth16_test.c LINKER:--wrap=getentropy)
dodeca_test_program(dodeca-curve-init curve_init.c)
dodeca_test_program(dodeca-threads-test threads_test.c LINKER:--wrap=pthread_create)
dodeca_test_program(dodeca-leak-test leak_test.c LINKER:--wrap=dodeca_declassify)
dodeca_test_program(dodeca-stack-test stack_test.c
  LINKER:-z,now,--wrap=_ZN6dodeca3api10wipe_stackEm,--wrap=_ZN6dodeca3api10wipe_stackEj)
dodeca_test_program(dodeca-timing timing.c)
dodeca_test_program(dodeca-fuzz fuzz_decoders.c -fsanitize=fuzzer)
dodeca_test_program(dodeca-fuzz-groth16 fuzz_groth16.c -fsanitize=fuzzer)
if(DODECA_FUZZER)
  # No branch of a backend depends on its input, so only the entry points can guide the search.
  target_compile_options(dodeca PRIVATE -fsanitize=fuzzer-no-link)
endif()
if(DODECA_SANITIZERS)
  set(sanitizing -fsanitize=${DODECA_SANITIZERS} -fno-sanitize-recover=all -gline-tables-only)
  target_compile_options(dodeca PRIVATE ${sanitizing} -D_GLIBCXX_ASSERTIONS)
  target_compile_options(dodeca-operations PUBLIC ${sanitizing})
  target_link_options(dodeca-operations PUBLIC ${sanitizing})
endif()

add_custom_target(test-programs DEPENDS dodeca-bench dodeca-api-test dodeca-vectors-test
  dodeca-eth-test dodeca-curve-init dodeca-threads-test dodeca-leak-test dodeca-stack-test
  dodeca-timing dodeca-scalars dodeca-groth16-test dodeca-precompiles-test dodeca-bls-test)
