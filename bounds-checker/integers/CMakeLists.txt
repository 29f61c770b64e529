# The proof of the integer kernels, which is part of dodeca-check-binary.
list(TRANSFORM chosen_curves REPLACE ".+" "#include \"curves/\\0.hpp\"\n" OUTPUT_VARIABLE includes)
list(JOIN includes "" includes)
list(JOIN chosen_curves ", curves::" types)
file(CONFIGURE OUTPUT chosen_curves.hpp CONTENT "${includes}#define DODECA_CURVES curves::${types}\n")

add_library(integer_proof STATIC EXCLUDE_FROM_ALL
  value.cpp facts.cpp word.cpp processor.cpp arm.cpp x86.cpp
  divsteps.cpp montgomery.cpp split.cpp kernels.cpp)
add_dependencies(integer_proof dodeca_generated)
target_include_directories(integer_proof PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(integer_proof PUBLIC interpreter)
set_source_files_properties(value.cpp facts.cpp PROPERTIES COMPILE_OPTIONS -O2)
