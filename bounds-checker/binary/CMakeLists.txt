# The proof of machine code. It is left out where its disassemblers are missing.
find_library(ZYDIS Zydis)
find_library(CAPSTONE capstone)
if(NOT ZYDIS OR NOT CAPSTONE OR DODECA_CANDIDATE)
  return()
endif()

set(includes "")
set(names "")
set(on_residues "")
set(pairings "")
set(header ${PROJECT_SOURCE_DIR}/include/dodeca.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
foreach(curve IN LISTS chosen_curves)
  set(vectors ${PROJECT_SOURCE_DIR}/tests/vectors/${curve}.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${vectors})
  file(READ ${vectors} vectors)
  string(JSON count LENGTH "${vectors}" pairings)
  math(EXPR last "${count} - 1")
  string(APPEND pairings "    std::array<const char*, 6>{\"${curve}\"")
  foreach(field IN ITEMS a b g1 g2 gt)
    string(JSON value GET "${vectors}" pairings ${last} ${field})
    string(APPEND pairings ", \"${value}\"")
  endforeach()
  string(APPEND pairings "},\n")
  list(APPEND includes "#include \"curves/${curve}.hpp\"\n")
endforeach()
foreach(backend IN LISTS DODECA_ALL_BACKENDS)
  if(NOT ${backend}_REPRESENTATION STREQUAL "integers")
    list(APPEND includes "#include \"${${backend}_HEADER}\"\n")
    string(REPLACE - _ name ${backend})
    string(APPEND names " X(${name})")
    if(${backend}_REPRESENTATION STREQUAL "residues")
      string(APPEND on_residues "\"${name}\", ")
    endif()
  endif()
endforeach()
list(REMOVE_DUPLICATES includes)
list(JOIN includes "" includes)
list(JOIN chosen_curves ", curves::" types)
file(READ ${header} header)
file(CONFIGURE OUTPUT ../declared.hpp @ONLY CONTENT [[
@includes@#define DODECA_CURVES curves::@types@
#define DODECA_BACKENDS(X)@names@
inline constexpr std::array backends_on_residues{@on_residues@};
inline constexpr std::array known_pairings{
@pairings@};
inline constexpr const char* text_of_header = R"header(@header@)header";
]])

add_library(interpreter STATIC EXCLUDE_FROM_ALL
  arm.cpp arm_integer.cpp arm_memory.cpp arm_operands.cpp arm_vector.cpp
  x86.cpp x86_arithmetic.cpp x86_integer.cpp x86_shuffles.cpp
  blends.cpp counts.cpp expansion.cpp fault.cpp reals.cpp reductions.cpp word.cpp
  image.cpp imports.cpp induction.cpp machine.cpp memory.cpp summaries.cpp)
target_compile_options(interpreter PRIVATE -O2)
target_link_libraries(interpreter PUBLIC checker ${ZYDIS} ${CAPSTONE})

add_executable(dodeca-check-binary EXCLUDE_FROM_ALL main.cpp
  answers.cpp arguments.cpp calls.cpp declarations.cpp handles.cpp parameters.cpp source.cpp
  stand_in.cpp steps.cpp tables.cpp)
add_dependencies(dodeca-check-binary dodeca_generated)
set_source_files_properties(arguments.cpp stand_in.cpp PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(dodeca-check-binary PRIVATE interpreter checker_command)
set_target_properties(dodeca-check-binary PROPERTIES RUNTIME_OUTPUT_DIRECTORY ..)

add_executable(dodeca-interpreter-test EXCLUDE_FROM_ALL
  tests/instructions.cpp tests/main.cpp tests/programs.cpp)
target_link_libraries(dodeca-interpreter-test PRIVATE interpreter)
set_target_properties(dodeca-interpreter-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ..)
target_compile_options(dodeca-interpreter-test PRIVATE -O2)

add_subdirectory(../integers ../integers)
target_link_libraries(dodeca-check-binary PRIVATE integer_proof)
