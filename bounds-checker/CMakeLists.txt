find_package(nlohmann_json 3 REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_library(GMPXX gmpxx REQUIRED)
find_library(GMP gmp REQUIRED)

# Unoptimised, the entries compile fastest, and a failure's calls are all on the stack.
add_library(checker_settings INTERFACE)
target_include_directories(checker_settings INTERFACE . ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(checker_settings INTERFACE
  DODECA_CHECKED DODECA_NO_HINTS DODECA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(checker_settings INTERFACE -g1 -Wno-missing-field-initializers)
dodeca_list_entries(${CMAKE_CURRENT_BINARY_DIR}/entries.hpp ${DODECA_ENTRIES})

add_library(checker STATIC
  carry.cpp explain.cpp form.cpp ledger.cpp programs.cpp prover.cpp residues.cpp rules.cpp
  trace.cpp)
target_compile_options(checker PRIVATE -O2)
target_link_libraries(checker PUBLIC dodeca_internal checker_settings ${GMPXX} ${GMP} ${CMAKE_DL_LIBS})

# Each entry would parse these anew.
add_library(checker_headers OBJECT form.cpp)
target_link_libraries(checker_headers PRIVATE dodeca_internal checker_settings)
target_precompile_headers(checker_headers PRIVATE <algorithm> <cmath> <deque> <functional> <map>
  <memory> <optional> <set> <span> <stdexcept> <string> <vector>)

add_library(checker_command STATIC command.cpp report.cpp)
target_link_libraries(checker_command
  PUBLIC checker PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads)

add_executable(dodeca-check main.cpp prove_table.cpp)
target_link_libraries(dodeca-check PRIVATE checker_command)
add_library(traced INTERFACE) # See trace.hpp.
target_compile_options(traced INTERFACE
  -fsanitize-coverage=trace-cmp $<$<NOT:$<CXX_COMPILER_ID:GNU>>:-fsanitize-coverage=func,trace-pc>)
dodeca_for_each_entry(dodeca-check entry.cpp
  ENTRIES ${DODECA_ENTRIES} LINK checker_settings traced HEADERS_OF checker_headers)

if(NOT APPLE)
  add_subdirectory(binary)
endif()

# For the tests.
add_executable(dodeca-rules-test EXCLUDE_FROM_ALL rules_test.cpp)
target_link_libraries(dodeca-rules-test PRIVATE checker)
include(../tests/support/sample.cmake)
add_library(dodeca-model MODULE EXCLUDE_FROM_ALL ../tests/probe/probe_library.cpp)
target_include_directories(dodeca-model PRIVATE ${generated}/sample)
target_link_libraries(dodeca-model PRIVATE checker)
dodeca_for_each_entry(dodeca-model ../tests/probe/model_entry.cpp
  ENTRIES ${sample} LINK checker_settings HEADERS_OF checker_headers)
