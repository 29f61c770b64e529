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

add_executable(dodeca-bench EXCLUDE_FROM_ALL machine.cpp main.cpp measure.cpp subjects.cpp tables.cpp)
target_link_libraries(dodeca-bench PRIVATE dodeca dodeca_internal nlohmann_json::nlohmann_json)
set_source_files_properties(main.cpp tables.cpp PROPERTIES COMPILE_OPTIONS -O0) # They time nothing.
set(not_built "")
foreach(backend IN LISTS native_backends)
  if(DODECA_SELECTION AND NOT is_whole AND NOT backend IN_LIST runnable)
    string(APPEND not_built "\"${backend}\",")
  endif()
endforeach()
set_source_files_properties(subjects.cpp PROPERTIES COMPILE_DEFINITIONS "DODECA_NOT_BUILT=${not_built}")
dodeca_select(timed timed)
dodeca_list_entries(${generated}/timed/entries.hpp ${timed})
target_include_directories(dodeca-bench PRIVATE ${generated}/timed)
dodeca_for_each_entry(dodeca-bench entry.cpp SHIPPED ENTRIES ${timed})

add_executable(dodeca-contracts EXCLUDE_FROM_ALL peers/contracts.cpp machine.cpp measure.cpp)
target_link_libraries(dodeca-contracts PRIVATE dodeca)

add_executable(dodeca-groth16 EXCLUDE_FROM_ALL peers/groth16.cpp machine.cpp measure.cpp)
target_link_libraries(dodeca-groth16 PRIVATE dodeca)

add_subdirectory(variants)
