# Turns cmake/entries.cmake into generated sources and targets.
#
# An entry is named <curve>_<backend>. The including file gets
#   DODECA_ENTRIES         those that this architecture can build
#   DODECA_FLOAT_ENTRIES   those on doubles, whatever their architecture
#   <entry>_CURVE, <entry>_BACKEND, <entry>_OBJECT (assembled code, if any)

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

string(REGEX REPLACE "^(amd64|AMD64)$" x86_64 architecture "${CMAKE_SYSTEM_PROCESSOR}")

macro(dodeca_backend name)
  list(APPEND DODECA_ALL_BACKENDS ${name})
  cmake_parse_arguments(${name} "" "HEADER;ARCHITECTURE;NEEDS;QHASM;NASM;GENERATE" "CURVES;FLAGS" ${ARGN})
  if(NOT ${name}_NEEDS)
    set(${name}_NEEDS nothing)
  endif()
endmacro()
include(${CMAKE_CURRENT_LIST_DIR}/entries.cmake)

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
list(APPEND chosen_backends mont-portable) # Points need an integer backend.

macro(dodeca_assemble source)
  set(${entry}_OBJECT ${generated}/${entry}.o)
  add_custom_command(OUTPUT ${${entry}_OBJECT} DEPENDS ${source}
    COMMAND ${DODECA_NASM} -f elf64 -o ${${entry}_OBJECT} ${source} VERBATIM)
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
  set(includes "")
  if(${backend}_QHASM)
    dodeca_translate_qhasm()
  elseif(${backend}_NASM)
    dodeca_generate_nasm()
  elseif(${backend}_GENERATE)
    cmake_language(CALL ${${backend}_GENERATE})
  endif()
  configure_file(${PROJECT_SOURCE_DIR}/src/dispatch/entry.hpp.in ${generated}/${entry}/this_entry.hpp)
endmacro()

set(outputs "")
foreach(curve IN LISTS DODECA_ALL_CURVES)
  if(NOT curve IN_LIST chosen_curves)
    continue()
  endif()
  dodeca_generate_curve()
  foreach(backend IN LISTS DODECA_ALL_BACKENDS)
    if(NOT backend IN_LIST chosen_backends OR NOT curve IN_LIST ${backend}_CURVES
       OR (${backend}_NASM AND NOT DODECA_NASM) OR (DODECA_CHECKER AND NOT backend MATCHES "^float"))
      continue()
    endif()
    if(DODECA_ONLY AND NOT "${curve}/${backend}" IN_LIST DODECA_ONLY
       AND NOT backend STREQUAL mont-portable)
      continue()
    endif()
    dodeca_generate_entry()
    if(backend MATCHES "^float")
      list(APPEND DODECA_FLOAT_ENTRIES ${entry})
    endif()
    if(NOT ${backend}_ARCHITECTURE OR ${backend}_ARCHITECTURE STREQUAL architecture)
      list(APPEND DODECA_ENTRIES ${entry})
    endif()
  endforeach()
endforeach()
add_custom_target(dodeca_generated DEPENDS ${outputs})

# Compiles `source` into `target` once for each of ENTRIES, with that entry's "this_entry.hpp".
# SHIPPED adds the backend's instruction set, and -O2, for which the kernels are tuned.
function(dodeca_for_each_entry target source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "SHIPPED" "" "ENTRIES;LINK")
  foreach(entry IN LISTS arg_ENTRIES)
    set(part ${target}_${entry})
    add_library(${part} OBJECT EXCLUDE_FROM_ALL ${source})
    add_dependencies(${part} dodeca_generated)
    target_include_directories(${part} PRIVATE ${generated}/${entry})
    target_link_libraries(${part} PRIVATE dodeca_internal ${arg_LINK})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${part}>)
    if(arg_SHIPPED)
      target_compile_options(${part} PRIVATE -O2 ${${${entry}_BACKEND}_FLAGS})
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
    string(APPEND entry_rows
      "    Entry{&${curve}, \"${backend}\", Needs::${${backend}_NEEDS}, &tables::${entry}},\n")
  endforeach()
  foreach(backend IN LISTS DODECA_ALL_BACKENDS)
    string(APPEND backend_names "\"${backend}\", ")
  endforeach()
  configure_file(${PROJECT_SOURCE_DIR}/src/dispatch/registry.cpp.in ${output})
endfunction()
