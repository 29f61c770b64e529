# dodeca-variants: the experiments of docs/variants.md. It needs no part of the library's build but
# the generated code, and is compiled for one backend: the fastest on integers that runs here.

set(least "")
foreach(entry IN LISTS DODECA_ENTRIES)
  set(candidate ${${entry}_BACKEND})
  string(JSON cost GET "${declarations}" ${candidate} serves pairing)
  if(${candidate}_REPRESENTATION STREQUAL "integers" AND candidate IN_LIST runnable
     AND (NOT least OR cost LESS least))
    set(backend ${candidate})
    set(least ${cost})
  endif()
endforeach()
string(REPLACE - _ backend_id ${backend})

set(answers ${CMAKE_CURRENT_BINARY_DIR}/answers.txt)
set(shipped_curves_file ${curves_file})
set(curves_file ${generated}/m_type_curves.toml)
set(outputs ${answers})
foreach(list IN ITEMS entries names vector_files)
  set(${list} "")
endforeach()
foreach(name IN ITEMS bn254n bn446 bn638)
  if(NOT name IN_LIST chosen_curves)
    continue()
  endif()
  list(APPEND names ${name})
  list(APPEND entries ${name}_${backend_id})
  list(APPEND vector_files ${PROJECT_SOURCE_DIR}/tests/vectors/${name}.json)
  if(NOT name STREQUAL bn254n)
    set(curve ${name}_m)
    dodeca_generate_curve()
    dodeca_generate_entry()
    list(APPEND names ${curve})
    list(APPEND entries ${entry})
  endif()
endforeach()
add_custom_command(OUTPUT ${answers} ${curves_file}
  DEPENDS prepare.py ${generators} ${shipped_curves_file} ${vector_files}
  COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/prepare.py ${answers} ${curves_file} ${names}
  VERBATIM)
add_custom_target(dodeca_variants_generated DEPENDS ${outputs})
dodeca_list_entries(${generated}/variant_entries.hpp ${entries})

set(reporting counts_aranha.cpp counts_grewal.cpp main.cpp times.cpp)
add_executable(dodeca-variants EXCLUDE_FROM_ALL ${reporting}
  ../machine.cpp ../measure.cpp ${PROJECT_SOURCE_DIR}/src/dispatch/cpu.cpp)
add_dependencies(dodeca-variants dodeca_generated dodeca_variants_generated)
target_link_libraries(dodeca-variants PRIVATE dodeca_internal)
set_source_files_properties(${reporting} PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS
  "DODECA_BACKEND=\"${backend}\";DODECA_NEEDS=${${backend}_NEEDS}")
dodeca_for_each_entry(dodeca-variants entry.cpp SHIPPED ENTRIES ${entries})
foreach(entry IN LISTS entries)
  target_sources(dodeca-variants PRIVATE ${${entry}_OBJECT})
  add_dependencies(dodeca-variants_${entry} dodeca_variants_generated)
endforeach()
