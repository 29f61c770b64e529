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
  rules/carry.cpp rules/form.cpp rules/ledger.cpp rules/residues.cpp rules/rules.cpp rules/trace.cpp
  source/prove_table.cpp source/prover.cpp reports/explain.cpp reports/programs.cpp)
target_compile_options(checker PRIVATE -O2)
target_link_libraries(checker PUBLIC dodeca_internal checker_settings ${GMPXX} ${GMP} ${CMAKE_DL_LIBS})

# Most of the time goes to the first two.
add_library(checker_formulas STATIC formulas/polynomial.cpp source/following.cpp
  formulas/chains.cpp formulas/groups.cpp formulas/identities.cpp formulas/run.cpp formulas/steps.cpp)
set_source_files_properties(formulas/polynomial.cpp source/following.cpp PROPERTIES COMPILE_OPTIONS -O1)
target_link_libraries(checker_formulas PUBLIC checker)

# Each entry would parse these anew.
add_library(checker_headers OBJECT rules/form.cpp)
target_link_libraries(checker_headers PRIVATE dodeca_internal checker_settings)
dodeca_precompile(checker_headers <algorithm> <cmath> <deque> <functional> <map> <memory>
  <optional> <set> <span> <stdexcept> <string> <vector>)

add_library(checker_command STATIC reports/command.cpp reports/report.cpp)
target_link_libraries(checker_command
  PUBLIC checker PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads)

add_executable(dodeca-check source/main.cpp)
target_link_libraries(dodeca-check PRIVATE checker_formulas checker_command)
add_library(traced INTERFACE) # See trace.hpp.
target_compile_options(traced INTERFACE
  -fsanitize-coverage=trace-cmp $<$<NOT:$<CXX_COMPILER_ID:GNU>>:-fsanitize-coverage=func,trace-pc>)

# The entries of the sample also hold the probes of the model.
dodeca_select(sample sample)
set(others ${DODECA_ENTRIES})
list(REMOVE_ITEM others "" ${sample})
set(as_entries LINK checker_settings traced HEADERS_OF checker_headers)
dodeca_for_each_entry(dodeca-check source/entry.cpp ENTRIES ${others} ${as_entries})
dodeca_for_each_entry(dodeca-check ../tests/probe/model_entry.cpp ENTRIES ${sample} ${as_entries})

# The formulas of each curve count as one more entry.
set(rows "")
foreach(curve IN LISTS chosen_curves)
  if(DODECA_SELECTION AND NOT is_whole AND NOT ";${DODECA_ONLY}" MATCHES ";${curve}/")
    continue()
  endif()
  set(entry ${curve}_formulas)
  string(APPEND rows " X(${entry}, \"${curve}\", \"formulas\")")
  file(CONFIGURE OUTPUT ${generated}/${entry}/this_curve.hpp CONTENT "#pragma once
#include \"curves/${curve}.hpp\"\n#define DODECA_CURVE ${curve}\n#define DODECA_ENTRY ${entry}\n")
  dodeca_for_each_entry(dodeca-check formulas/curve.cpp ENTRIES ${entry} LINK checker_settings
    HEADERS_OF checker_headers)
  if(";${selection_timed}" MATCHES ";${curve}/")
    list(APPEND selection_timed ${curve}/formulas)
  endif()
endforeach()
file(CONFIGURE OUTPUT formulas.hpp CONTENT "#pragma once\n#define DODECA_FORMULAS(X)${rows}\n")

# What `make bench` proves, for the option --backend. With no names, that proves all.
set(names "")
if(NOT is_whole)
  list(FILTER selection_timed EXCLUDE REGEX "/${best_integers}$")
  list(JOIN selection_timed " " names)
endif()
file(CONFIGURE OUTPUT timed.txt CONTENT "${names}\n")

if(NOT APPLE)
  add_subdirectory(binary)
endif()

# For the tests.
add_executable(dodeca-rules-test EXCLUDE_FROM_ALL rules/rules_test.cpp)
target_link_libraries(dodeca-rules-test PRIVATE checker)
dodeca_list_entries(${generated}/sample/entries.hpp ${sample})
add_library(dodeca-model MODULE EXCLUDE_FROM_ALL ../tests/probe/probe_library.cpp)
target_include_directories(dodeca-model PRIVATE ${generated}/sample)
target_link_libraries(dodeca-model PRIVATE checker_formulas)
foreach(entry IN LISTS sample)
  target_sources(dodeca-model PRIVATE $<TARGET_OBJECTS:dodeca-check_${entry}>)
endforeach()
