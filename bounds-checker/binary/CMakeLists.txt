# The proof of machine code. It is left out where its disassemblers are missing.
find_library(ZYDIS Zydis)
find_library(CAPSTONE capstone)
if(NOT ZYDIS OR NOT CAPSTONE OR DODECA_CANDIDATE)
  return()
endif()

set(includes "")
set(names "")
foreach(curve IN LISTS chosen_curves)
  list(APPEND includes "#include \"curves/${curve}.hpp\"\n")
endforeach()
foreach(backend IN LISTS DODECA_ALL_BACKENDS)
  if(NOT ${backend}_REPRESENTATION STREQUAL "integers")
    list(APPEND includes "#include \"${${backend}_HEADER}\"\n")
    string(REPLACE - _ name ${backend})
    string(APPEND names " X(${name})")
  endif()
endforeach()
list(REMOVE_DUPLICATES includes)
list(JOIN includes "" includes)
list(JOIN chosen_curves ", curves::" types)
file(CONFIGURE OUTPUT ../declared.hpp CONTENT
  "${includes}#define DODECA_CURVES curves::${types}\n#define DODECA_BACKENDS(X)${names}\n")

add_library(interpreter STATIC EXCLUDE_FROM_ALL
  arm.cpp arm_integer.cpp arm_memory.cpp arm_operands.cpp arm_vector.cpp
  x86.cpp x86_arithmetic.cpp x86_integer.cpp x86_shuffles.cpp
  blends.cpp expansion.cpp reals.cpp word.cpp
  caller.cpp image.cpp imports.cpp machine.cpp memory.cpp)
target_compile_options(interpreter PRIVATE -O2)
target_link_libraries(interpreter PUBLIC checker ${ZYDIS} ${CAPSTONE})

add_executable(dodeca-check-binary EXCLUDE_FROM_ALL main.cpp guard.cpp source.cpp tables.cpp)
add_dependencies(dodeca-check-binary dodeca_generated)
target_link_libraries(dodeca-check-binary PRIVATE interpreter checker_command)
set_target_properties(dodeca-check-binary PROPERTIES RUNTIME_OUTPUT_DIRECTORY ..)

add_executable(dodeca-interpreter-test EXCLUDE_FROM_ALL
  tests/instructions.cpp tests/main.cpp tests/programs.cpp)
target_link_libraries(dodeca-interpreter-test PRIVATE interpreter)
set_target_properties(dodeca-interpreter-test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ..)
target_compile_options(dodeca-interpreter-test PRIVATE -O2)

add_subdirectory(../integers ../integers)
target_link_libraries(dodeca-check-binary PRIVATE integer_proof)
