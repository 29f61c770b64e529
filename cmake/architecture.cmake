# Sets `architecture`, as entries.cmake names it, and what a build for ARM needs.

string(REGEX REPLACE "^(amd64|AMD64)$" x86_64 architecture "${CMAKE_SYSTEM_PROCESSOR}")

# The processor's name is the kernel's, and a 64-bit kernel often runs a 32-bit system.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND architecture MATCHES "^(aarch64|arm)")
  if(CMAKE_SIZEOF_VOID_P EQUAL 8)
    set(architecture aarch64)
  else()
    set(architecture armv7)
  endif()
endif()

if(APPLE)
  if(CMAKE_OSX_ARCHITECTURES)
    list(JOIN CMAKE_OSX_ARCHITECTURES + architecture)
  endif()
  string(REGEX REPLACE "^arm64$" aarch64 architecture "${architecture}")
  if(architecture MATCHES "[+]")
    message(WARNING "A universal binary has only the portable backends. "
                    "For the others, build for one architecture at a time.")
  endif()
endif()

if(architecture MATCHES "^(aarch64|armv7)$")
  enable_language(ASM)
endif()

if(architecture STREQUAL aarch64)
  # Left to itself, GCC for this CPU copies any struct of two vectors through memory.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=sra-max-scalarization-size-Ospeed=128>)
endif()

if(architecture STREQUAL armv7)
  # GCC's notes on an ABI change in its version 7.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-psabi>)
endif()

if(DODECA_DEVELOPER AND CMAKE_SYSTEM_NAME STREQUAL Linux AND architecture MATCHES "^(aarch64|armv7)$")
  cmake_language(DEFER CALL include ${PROJECT_SOURCE_DIR}/tests/arm/CMakeLists.txt)
  cmake_language(DEFER CALL include ${PROJECT_SOURCE_DIR}/scripts/arm/kernels.cmake)
endif()
