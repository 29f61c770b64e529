# Makes dodeca_static and dodeca_shared for ELF, from `dodeca` and the list `exports`.

list(JOIN exports "\n" export_lines)
file(CONFIGURE OUTPUT ${staged}/exports.txt CONTENT "${export_lines}\n")

add_library(dodeca_assertions OBJECT src/api/assertions.cpp)
target_compile_options(dodeca_assertions PRIVATE -fno-exceptions)
target_link_libraries(dodeca_assertions PRIVATE dodeca_internal)

# One object, in which everything else is local. Its section groups are dissolved, or the linker
# could drop ours for a program's own copy of a template. objcopy can hide neither a "unique" symbol
# nor one in the intermediate code of link-time optimisation.
target_compile_options(dodeca_internal INTERFACE
  $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-fno-gnu-unique> $<$<COMPILE_LANGUAGE:CXX>:-fno-lto>)
set(sealed ${staged}/dodeca.o)
add_custom_command(OUTPUT ${sealed}
  DEPENDS dodeca dodeca_assertions $<TARGET_OBJECTS:dodeca_assertions> ${staged}/exports.txt
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -o ${sealed} $<TARGET_OBJECTS:dodeca_assertions>
          -Wl,--whole-archive $<TARGET_FILE:dodeca> -Wl,--no-whole-archive
  COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --keep-global-symbols=${staged}/exports.txt
          ${sealed} VERBATIM)
add_custom_target(dodeca_sealed DEPENDS ${sealed})

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(dodeca_${kind} ${type} ${sealed})
  add_dependencies(dodeca_${kind} dodeca_sealed)
  set_target_properties(dodeca_${kind} PROPERTIES LINKER_LANGUAGE C)
endforeach()

# Without the script, gold exports names of its own.
file(CONFIGURE OUTPUT ${staged}/exports.map CONTENT "{ global: ${exports}; local: *; };\n")
target_link_options(dodeca_shared PRIVATE
  LINKER:--as-needed "LINKER:--version-script=${staged}/exports.map")
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize") # A sanitizer's functions are left to the program.
  target_link_options(dodeca_shared PRIVATE LINKER:--no-undefined)
endif()
