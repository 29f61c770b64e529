# The proof of machine code. It is left out where its disassemblers are missing.
find_library(ZYDIS Zydis)
find_library(CAPSTONE capstone)
if(NOT ZYDIS OR NOT CAPSTONE OR DODECA_CANDIDATE)
  return()
endif()

list(TRANSFORM chosen_curves REPLACE "(.+)" "#include \"curves/\\1.hpp\"\n" OUTPUT_VARIABLE includes)
list(TRANSFORM chosen_curves PREPEND "curves::" OUTPUT_VARIABLE types)
list(JOIN includes "" includes)
list(JOIN types ", " types)
file(CONFIGURE OUTPUT ../all_curves.hpp CONTENT "${includes}#define DODECA_CURVES ${types}\n")

add_library(interpreter STATIC EXCLUDE_FROM_ALL
  arm.cpp arm_integer.cpp arm_memory.cpp arm_operands.cpp arm_vector.cpp
  x86.cpp x86_arithmetic.cpp x86_integer.cpp x86_shuffles.cpp
  blends.cpp expansion.cpp reals.cpp word.cpp
  caller.cpp image.cpp imports.cpp machine.cpp memory.cpp)
target_compile_options(interpreter PRIVATE -O2)
target_link_libraries(interpreter PUBLIC checker ${ZYDIS} ${CAPSTONE})

add_executable(dodeca-check-binary EXCLUDE_FROM_ALL main.cpp curves.cpp guard.cpp tables.cpp)
add_dependencies(dodeca-check-binary dodeca_generated)
target_link_libraries(dodeca-check-binary PRIVATE interpreter checker_command)
set_target_properties(dodeca-check-binary PROPERTIES RUNTIME_OUTPUT_DIRECTORY ..)
