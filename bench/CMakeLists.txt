find_package(nlohmann_json 3 REQUIRED)

# The pairing of the generators is the first of each curve's vectors.
set(answers "")
foreach(curve IN LISTS DODECA_ALL_CURVES)
  file(READ ${PROJECT_SOURCE_DIR}/tests/vectors/${curve}.json vectors)
  string(JSON answer GET "${vectors}" pairings 0 gt)
  string(APPEND answers "    if (curve == \"${curve}\") return \"${answer}\";\n")
endforeach()
file(CONFIGURE OUTPUT ${generated}/known_answers.hpp CONTENT [[
#pragma once
#include <string_view>
inline std::string_view known_answer(std::string_view curve) {
${answers}    return {};
}
]])

add_executable(dodeca-bench machine.cpp main.cpp measure.cpp subjects.cpp tables.cpp)
target_link_libraries(dodeca-bench PRIVATE dodeca dodeca_internal nlohmann_json::nlohmann_json)
set_source_files_properties(main.cpp tables.cpp PROPERTIES COMPILE_OPTIONS -O0) # They time nothing.
set(timed ${DODECA_ENTRIES})
if(DODECA_SHORT_BENCH)
  dodeca_one_for_each_backend(timed)
  dodeca_list_entries(${generated}/timed/entries.hpp ${timed})
  target_include_directories(dodeca-bench PRIVATE ${generated}/timed)
endif()
dodeca_for_each_entry(dodeca-bench entry.cpp SHIPPED ENTRIES ${timed})

add_executable(dodeca-contracts EXCLUDE_FROM_ALL peers/contracts.cpp machine.cpp measure.cpp)
target_link_libraries(dodeca-contracts PRIVATE dodeca)

add_subdirectory(variants)
