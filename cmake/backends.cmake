# Turns cmake/entries.cmake into generated sources and targets.
#
# An entry is named <curve>_<backend>. The including file gets
#   DODECA_ENTRIES   those that this architecture can build; for the checker, all those on doubles
#   <entry>_CURVE, <entry>_BACKEND, <entry>_OBJECT (assembled code, if any)
# and the tests get generated/backends.json, with what each backend declares.

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated}/curves)
file(GLOB_RECURSE generators CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/tools/constants/*.py ${PROJECT_SOURCE_DIR}/tools/qhasm/*.py
  ${PROJECT_SOURCE_DIR}/src/*.py)
set(python ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_SOURCE_DIR} ${Python_EXECUTABLE} -B)
set(curves_file ${PROJECT_SOURCE_DIR}/src/base/curves.toml)
if(DODECA_CANDIDATE)
  set(curves_file ${DODECA_CANDIDATE})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/architecture.cmake)

# Sets `out` to the JSON object `costs`, with the further arguments in it: each operation, and its cost.
function(dodeca_with_costs out costs)
  while(ARGN)
    list(POP_FRONT ARGN operation cost)
    string(JSON costs SET "${costs}" ${operation} ${cost})
  endwhile()
  set(${out} "${costs}" PARENT_SCOPE)
endfunction()

# Sets `out` to the initialiser of `Costs` in src/dispatch/table.hpp, for the backend's costs of that kind.
function(dodeca_costs_of out backend kind)
  set(operations pairing batch points g2)
  if(NOT DODECA_CANDIDATE) # It has no G1, since its r may not be prime.
    set(operations pairing batch points g1 g2 g1_lists g2_lists)
  endif()
  set(members "")
  foreach(operation IN LISTS operations)
    string(JSON cost ERROR_VARIABLE is_absent GET "${declarations}" ${backend} ${kind} ${operation})
    if(NOT is_absent)
      string(APPEND members ".${operation} = ${cost}, ")
    endif()
  endforeach()
  set(${out} "${members}" PARENT_SCOPE)
endfunction()

macro(dodeca_backend name)
  list(APPEND DODECA_ALL_BACKENDS ${name})
  cmake_parse_arguments(${name} "" "REPRESENTATION;HEADER;ARCHITECTURE;NEEDS;QHASM;NASM;GAS"
    "CURVES;FLAGS;SERVES;ON_LONG_FIELDS;WITH_LARGE_B;ON_HALF_WIDTH" ${ARGN})
  if(NOT ${name}_REPRESENTATION MATCHES "^(digits|residues|integers)$" OR NOT ${name}_SERVES)
    message(FATAL_ERROR "${name} must declare its REPRESENTATION, and what it SERVES.")
  endif()
  if(NOT ${name}_NEEDS)
    set(${name}_NEEDS nothing)
  endif()
  if(NOT ${name}_ARCHITECTURE OR ${name}_ARCHITECTURE STREQUAL architecture)
    list(APPEND native_backends ${name})
  endif()
  dodeca_with_costs(serves "{}" ${${name}_SERVES})
  dodeca_with_costs(on_long_fields "${serves}" ${${name}_ON_LONG_FIELDS})
  dodeca_with_costs(with_large_b "${on_long_fields}" ${${name}_WITH_LARGE_B})
  dodeca_with_costs(on_half_width "{}" ${${name}_ON_HALF_WIDTH})
  string(JSON declarations SET "${declarations}" ${name} "{
    \"representation\": \"${${name}_REPRESENTATION}\", \"needs\": \"${${name}_NEEDS}\",
    \"architecture\": \"${${name}_ARCHITECTURE}\", \"flags\": \"${${name}_FLAGS}\",
    \"serves\": ${serves}, \"on_long_fields\": ${on_long_fields},
    \"with_large_b\": ${with_large_b}, \"on_half_width\": ${on_half_width}}")
endmacro()
set(declarations "{}")
include(${CMAKE_CURRENT_LIST_DIR}/entries.cmake)
file(CONFIGURE OUTPUT ${generated}/backends.json CONTENT "${declarations}\n")

# Sets `out` to the names in `filter`, or to all if it is empty.
function(dodeca_choose out what filter all)
  string(REGEX MATCHALL "[^ ,;]+" names "${filter}")
  foreach(name IN LISTS names)
    if(NOT name IN_LIST all)
      list(JOIN all ", " choices)
      message(FATAL_ERROR "There is no ${what} '${name}'. The choices are ${choices}.")
    endif()
  endforeach()
  if(NOT names)
    set(names ${all})
  endif()
  set(${out} ${names} PARENT_SCOPE)
endfunction()
dodeca_choose(chosen_curves curve "${DODECA_CURVES}" "${DODECA_ALL_CURVES}")
dodeca_choose(chosen_backends backend "${DODECA_BACKENDS}" "${DODECA_ALL_BACKENDS}")
# A backend that was asked for by name must not be left out in silence. The checker proves every
# backend, on any CPU.
foreach(backend IN LISTS chosen_backends)
  if(DODECA_BACKENDS AND NOT DODECA_CHECKER AND NOT backend IN_LIST native_backends)
    list(JOIN native_backends ", " choices)
    message(FATAL_ERROR "${backend} needs ${${backend}_ARCHITECTURE}. "
                        "The backends for ${architecture} are ${choices}.")
  endif()
endforeach()
list(APPEND chosen_backends mont-portable) # Points need an integer backend.
include(${CMAKE_CURRENT_LIST_DIR}/selections.cmake)

if(CMAKE_CXX_FLAGS MATCHES "(^| )-g")
  set(nasm_options -g -F dwarf)
endif()
macro(dodeca_assemble source)
  set(${entry}_OBJECT ${generated}/${entry}.o)
  add_custom_command(OUTPUT ${${entry}_OBJECT} DEPENDS ${source}
    COMMAND ${DODECA_NASM} -f elf64 ${nasm_options} -o ${${entry}_OBJECT} ${source} VERBATIM)
  list(APPEND outputs ${${entry}_OBJECT})
endmacro()

macro(dodeca_translate_qhasm)
  set(stem ${generated}/${entry})
  set(generator ${PROJECT_SOURCE_DIR}/src/${${backend}_QHASM})
  add_custom_command(OUTPUT ${stem}.q ${stem}_binding.hpp ${stem}.asm ${stem}.hpp
    DEPENDS ${generator} ${generators} ${curves_file}
    COMMAND ${python} ${generator} ${curves_file} ${curve} ${stem}.q ${stem}_binding.hpp
    COMMAND ${python} -m tools.qhasm ${stem}.q --nasm ${stem}.asm --cpp ${stem}.hpp VERBATIM)
  list(APPEND outputs ${stem}.hpp)
  set(includes "#include \"${entry}_binding.hpp\"")
  if(DODECA_NASM)
    dodeca_assemble(${stem}.asm)
  endif()
endmacro()

macro(dodeca_generate_nasm)
  set(stem ${generated}/${entry})
  add_custom_command(OUTPUT ${stem}.asm ${stem}_binding.hpp DEPENDS ${generators} ${curves_file}
    COMMAND ${python} ${PROJECT_SOURCE_DIR}/src/${${backend}_NASM} ${curves_file} ${curve}
            ${stem}.asm ${stem}_binding.hpp VERBATIM)
  set(includes "#include \"${entry}_binding.hpp\"")
  dodeca_assemble(${stem}.asm)
endmacro()

# The C compiler's own assembler reads these, so ARM needs no NASM.
if(APPLE)
  set(gas_options --mach-o)
endif()
macro(dodeca_generate_gas)
  set(stem ${generated}/${entry})
  set(${entry}_OBJECT ${stem}.s)
  add_custom_command(OUTPUT ${stem}.s ${stem}_binding.hpp DEPENDS ${generators} ${curves_file}
    COMMAND ${python} ${PROJECT_SOURCE_DIR}/src/${${backend}_GAS} ${curves_file} ${curve}
            ${stem}.s ${stem}_binding.hpp ${gas_options} VERBATIM)
  set(includes "#include \"${entry}_binding.hpp\"")
  list(APPEND outputs ${stem}.s)
endmacro()

# These two read `curve`, `backend` and `curves_file`, and add the files that they make to `outputs`.

macro(dodeca_generate_curve)
  add_custom_command(OUTPUT ${generated}/curves/${curve}.hpp DEPENDS ${generators} ${curves_file}
    COMMAND ${python} -m tools.constants ${curves_file} ${curve} ${generated}/curves/${curve}.hpp
    VERBATIM)
  list(APPEND outputs ${generated}/curves/${curve}.hpp)
endmacro()

macro(dodeca_generate_entry)
  string(REPLACE - _ backend_id ${backend})
  set(entry ${curve}_${backend_id})
  set(${entry}_CURVE ${curve})
  set(${entry}_BACKEND ${backend})
  set(header ${${backend}_HEADER})
  set(representation ${${backend}_REPRESENTATION})
  if(curve IN_LIST DODECA_LARGE_B_CURVES)
    dodeca_costs_of(costs ${backend} with_large_b)
  elseif(curve IN_LIST DODECA_LONG_CURVES)
    dodeca_costs_of(costs ${backend} on_long_fields)
  else()
    dodeca_costs_of(costs ${backend} serves)
  endif()
  set(${entry}_COSTS "${costs}")
  set(includes "")
  if(${backend}_QHASM)
    dodeca_translate_qhasm()
  elseif(${backend}_NASM)
    dodeca_generate_nasm()
  elseif(${backend}_GAS)
    dodeca_generate_gas()
  endif()
  configure_file(${PROJECT_SOURCE_DIR}/src/dispatch/entry.hpp.in ${generated}/${entry}/this_entry.hpp)
endmacro()

set(outputs "")
foreach(curve IN LISTS DODECA_ALL_CURVES)
  if(NOT curve IN_LIST chosen_curves
     OR (DODECA_SELECTION AND NOT is_whole AND NOT ";${DODECA_ONLY}" MATCHES ";${curve}/"))
    continue()
  endif()
  dodeca_generate_curve()
  foreach(backend IN LISTS DODECA_ALL_BACKENDS)
    if(NOT backend IN_LIST chosen_backends OR NOT curve IN_LIST ${backend}_CURVES
       OR (${backend}_NASM AND NOT DODECA_NASM)
       OR (DODECA_CHECKER AND ${backend}_REPRESENTATION STREQUAL "integers")
       OR (NOT DODECA_CHECKER AND NOT backend IN_LIST native_backends))
      continue()
    endif()
    if(DODECA_ONLY AND NOT "${curve}/${backend}" IN_LIST DODECA_ONLY
       AND NOT backend IN_LIST DODECA_ONLY AND NOT backend STREQUAL mont-portable)
      continue()
    endif()
    dodeca_generate_entry()
    list(APPEND DODECA_ENTRIES ${entry})
  endforeach()
endforeach()
add_custom_target(dodeca_generated DEPENDS ${outputs})

# Sets `out` to a target that precompiles the system's headers for entries with these options. They
# take up to a quarter of an entry's time, which pays in the large build of `make build`.
function(dodeca_headers_for out options)
  string(MAKE_C_IDENTIFIER "headers${options}" target)
  set(${out} ${target} PARENT_SCOPE)
  if(TARGET ${target})
    return()
  endif()
  file(CONFIGURE OUTPUT ${generated}/empty.cpp CONTENT "")
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${generated}/empty.cpp)
  target_link_libraries(${target} PRIVATE dodeca_internal)
  target_compile_options(${target} PRIVATE ${options})
  dodeca_precompile(${target} <algorithm> <functional> <span> <string> <vector>)
  if(-mfma IN_LIST options)
    dodeca_precompile(${target} <immintrin.h>)
  endif()
endfunction()

# Compiles `source` into `target` once for each of ENTRIES, with that entry's "this_entry.hpp".
# SHIPPED adds the backend's instruction set, and -O2, for which the kernels are tuned. HEADERS_OF
# names a target whose precompiled headers they share.
function(dodeca_for_each_entry target source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "SHIPPED" "HEADERS_OF" "ENTRIES;LINK")
  foreach(entry IN LISTS arg_ENTRIES)
    set(part ${target}_${entry})
    add_library(${part} OBJECT EXCLUDE_FROM_ALL ${source})
    add_dependencies(${part} dodeca_generated)
    target_include_directories(${part} PRIVATE ${generated}/${entry})
    target_link_libraries(${part} PRIVATE dodeca_internal ${arg_LINK})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}>)
    if(arg_SHIPPED)
      set(options -O2 -fno-exceptions ${${${entry}_BACKEND}_FLAGS})
      target_compile_options(${part} PRIVATE ${options})
      if(SKBUILD AND DODECA_DEVELOPER)
        dodeca_headers_for(arg_HEADERS_OF "${options}")
      endif()
    endif()
    if(arg_HEADERS_OF)
      target_precompile_headers(${part} REUSE_FROM ${arg_HEADERS_OF})
    endif()
  endforeach()
endfunction()

# Writes `output`, with `#define DODECA_ENTRIES(X) X(entry, "curve", "backend") ...`.
function(dodeca_list_entries output)
  set(rows "")
  foreach(entry IN LISTS ARGN)
    string(APPEND rows " X(${entry}, \"${${entry}_CURVE}\", \"${${entry}_BACKEND}\")")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "#pragma once\n#define DODECA_ENTRIES(X)${rows}\n")
endfunction()

function(dodeca_write_registry output)
  foreach(entry IN LISTS DODECA_ENTRIES)
    set(curve ${${entry}_CURVE})
    set(backend ${${entry}_BACKEND})
    if(NOT curve IN_LIST seen)
      list(APPEND seen ${curve})
      list(FIND DODECA_ALL_CURVES ${curve} id)
      string(APPEND curve_includes "#include \"curves/${curve}.hpp\"\n")
      string(APPEND record_definitions
        "constexpr CurveRecord ${curve} = record_of<curves::${curve}>(${id});\n")
      string(APPEND record_addresses "&${curve}, ")
    endif()
    string(APPEND table_declarations "extern const Table ${entry};\n")
    dodeca_costs_of(on_half_width ${backend} on_half_width)
    string(APPEND entry_rows
      "    Entry{&${curve}, \"${backend}\", Representation::${${backend}_REPRESENTATION}, "
      "Needs::${${backend}_NEEDS}, {${${entry}_COSTS}}, {${on_half_width}}, &tables::${entry}},\n")
  endforeach()
  foreach(backend IN LISTS DODECA_ALL_BACKENDS)
    string(APPEND backend_names "\"${backend}\", ")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/src/dispatch/registry.cpp.in ${output})
endfunction()
