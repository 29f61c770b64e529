cmake_minimum_required(VERSION 3.22)
file(STRINGS include/dodeca.h version REGEX "^#define DODECA_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(dodeca VERSION ${version} LANGUAGES C CXX)

set(DODECA_CURVES "" CACHE STRING "Build only these curves")
set(DODECA_BACKENDS "" CACHE STRING "Build only these backends")
set(DODECA_ONLY "" CACHE STRING "Of those, build only this list of [curve/]backend, and mont-portable")
set(DODECA_CANDIDATE "" CACHE FILEPATH "Prove the curve of this file, from scripts/candidate.py")
option(DODECA_CHECKER "Build the bounds checker instead of the library" OFF)
option(DODECA_DEVELOPER "Offer the benchmark and the test programs too" OFF)
option(DODECA_USE_NASM "Assemble kernels with NASM, if it is there" ON)
if(PROJECT_IS_TOP_LEVEL AND NOT DODECA_DEVELOPER)
  option(DODECA_INSTALL "Build the libraries that are installed" ON)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT DODECA_CHECKER)
  set(CMAKE_BUILD_TYPE Release)
endif()

if(SKBUILD)
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
else()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
endif()

if(DODECA_USE_NASM AND NOT DODECA_CHECKER AND CMAKE_SYSTEM_NAME STREQUAL Linux
   AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  find_program(DODECA_NASM nasm)
else()
  set(DODECA_NASM "")
endif()

include(cmake/precompiled.cmake)
include(cmake/backends.cmake)

# What every file that sees the arithmetic is compiled with. A contracted a·b + c would round
# otherwise than the checker assumes.
add_library(dodeca_internal INTERFACE)
target_include_directories(dodeca_internal INTERFACE include src)
target_include_directories(dodeca_internal SYSTEM INTERFACE ${generated})
target_compile_options(dodeca_internal INTERFACE -ffp-contract=off -Wall -Wextra)
# Left to itself, GCC spends a fifth of its time on these files collecting its own garbage, and up to
# as much again asking what their long functions do to their arguments. The code is the same.
target_compile_options(dodeca_internal INTERFACE
  "$<$<COMPILE_LANG_AND_ID:CXX,GNU>:--param=ggc-min-heapsize=600000;--param=ipa-max-aa-steps=100>")
if(DODECA_NASM)
  target_compile_definitions(dodeca_internal INTERFACE DODECA_HAS_NASM)
endif()

if(DODECA_CHECKER)
  add_subdirectory(bounds-checker)
  return()
endif()

set(lacks_nasm false)
if(NOT DODECA_NASM AND architecture STREQUAL x86_64)
  set(lacks_nasm true)
  message(WARNING "Building without NASM: float-sse2 uses the C++ translation of its kernels, "
                  "and mont-adx is left out.")
endif()

dodeca_write_registry(${generated}/registry.cpp)
dodeca_list_entries(${generated}/entries.hpp ${DODECA_ENTRIES})
add_library(dodeca STATIC
  src/dispatch/choice.cpp src/dispatch/cpu.cpp src/dispatch/registers.cpp
  src/dispatch/schedule.cpp src/dispatch/wipe.cpp
  src/api/curves.cpp src/api/groups.cpp src/api/pairings.cpp src/api/status.cpp
  src/api/eth.cpp src/api/formats.cpp
  src/api/messages.cpp src/api/sums.cpp src/api/sums_vartime.cpp
  src/api/groth16.cpp src/api/scalars.cpp
  src/api/bls.cpp src/api/bls_verify.cpp src/api/precompiles.cpp
  src/groth16/cursor.cpp src/groth16/fault.cpp src/groth16/formats.cpp src/groth16/key.cpp
  src/groth16/reading.cpp src/groth16/statement.cpp src/groth16/verifier.cpp
  src/base/keccak.cpp src/base/sha256.cpp
  ${generated}/registry.cpp)
add_dependencies(dodeca dodeca_generated)
target_include_directories(dodeca PUBLIC include)
find_package(Threads REQUIRED)
target_link_libraries(dodeca PRIVATE dodeca_internal Threads::Threads)
target_compile_options(dodeca PRIVATE -fno-exceptions)
dodeca_for_each_entry(dodeca src/dispatch/entry.cpp SHIPPED ENTRIES ${DODECA_ENTRIES})
foreach(entry IN LISTS DODECA_ENTRIES)
  target_sources(dodeca PRIVATE ${${entry}_OBJECT})
endforeach()

if(SKBUILD)
  find_package(nanobind CONFIG REQUIRED)
  nanobind_add_module(_core FREE_THREADED NB_SUPPRESS_WARNINGS python/core.cpp)
  foreach(runtime IN ITEMS nanobind-static nanobind-static-ft)
    if(TARGET ${runtime}) # As one file, it compiles in a third of the time.
      set_target_properties(${runtime} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    endif()
  endforeach()
  target_link_libraries(_core PRIVATE dodeca)
  target_include_directories(_core PRIVATE src)
  target_compile_definitions(_core PRIVATE
    DODECA_LACKS_NASM=${lacks_nasm}
    DODECA_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")
  install(TARGETS _core LIBRARY DESTINATION dodeca)
elseif(DODECA_INSTALL)
  include(cmake/install.cmake)
endif()

if(DODECA_DEVELOPER)
  add_subdirectory(bench)
  add_subdirectory(tests)
endif()
