# The ARM part of entries.cmake.

# The processor's name is the kernel's, and a 64-bit kernel often runs a 32-bit system.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND architecture MATCHES "^(aarch64|arm)")
  if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(architecture aarch64)
  else()
    set(architecture armv7)
  endif()
endif()

# The C compiler's own assembler reads these, so ARM needs no NASM.
macro(dodeca_generate_arm64)
  if(architecture STREQUAL aarch64 AND NOT DODECA_CHECKER)
    set(stem ${generated}/${entry})
    set(${entry}_OBJECT ${stem}.s)
    add_custom_command(OUTPUT ${stem}.s ${stem}_binding.hpp DEPENDS ${generators} ${curves_file}
      COMMAND ${python} -m src.fp_mont.arm64.generate ${curves_file} ${curve}
              ${stem}.s ${stem}_binding.hpp VERBATIM)
    set(includes "#include \"${entry}_binding.hpp\"")
    list(APPEND outputs ${stem}.s)
  endif()
endmacro()
if(architecture STREQUAL aarch64)
  enable_language(ASM)
endif()

dodeca_backend(float-neon
  HEADER simd_neon/backend.hpp CURVES ${DODECA_FLOAT_CURVES}
  ARCHITECTURE aarch64)
dodeca_backend(mont-arm64
  HEADER fp_mont/arm64/backend.hpp CURVES ${DODECA_ALL_CURVES}
  ARCHITECTURE aarch64 GENERATE dodeca_generate_arm64)
dodeca_backend(mont-neon32
  HEADER fp_mont/neon32/backend.hpp CURVES bn254n bn446 bn638
  ARCHITECTURE armv7 NEEDS neon32 FLAGS -march=armv7-a -mfpu=neon)

if(architecture STREQUAL armv7)
  # GCC's notes on an ABI change in its version 7.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-psabi>)
endif()

# A backend that was asked for by name must not be left out in silence.
function(dodeca_refuse_foreign_backends)
  set(native "")
  foreach(backend IN LISTS DODECA_ALL_BACKENDS)
    if(NOT ${backend}_ARCHITECTURE OR ${backend}_ARCHITECTURE STREQUAL architecture)
      list(APPEND native ${backend})
    endif()
  endforeach()
  list(JOIN native ", " choices)
  dodeca_choose(named backend "${DODECA_BACKENDS}" "${DODECA_ALL_BACKENDS}")
  foreach(backend IN LISTS named)
    if(DODECA_BACKENDS AND NOT backend IN_LIST native)
      message(FATAL_ERROR "${backend} needs ${${backend}_ARCHITECTURE}. "
                          "The backends for ${architecture} are ${choices}.")
    endif()
  endforeach()
endfunction()

if(NOT DODECA_CHECKER) # The checker proves every backend, on any CPU.
  cmake_language(DEFER CALL dodeca_refuse_foreign_backends)
endif()
if(DODECA_DEVELOPER AND architecture MATCHES "^(aarch64|armv7)$")
  cmake_language(DEFER CALL include ${PROJECT_SOURCE_DIR}/tests/arm/CMakeLists.txt)
  cmake_language(DEFER CALL include ${PROJECT_SOURCE_DIR}/tools/arm/kernels.cmake)
endif()
