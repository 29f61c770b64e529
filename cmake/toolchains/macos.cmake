# Programs for Apple silicon, from the Zig project's Clang, which comes with the headers of macOS.
# DODECA_ZIG is the path of `zig`.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_VERSION 24) # macOS 15
set(CMAKE_SYSTEM_PROCESSOR arm64)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES DODECA_ZIG)
set(CMAKE_C_COMPILER ${DODECA_ZIG} cc --target=aarch64-macos)
set(CMAKE_ASM_COMPILER ${CMAKE_C_COMPILER})
set(CMAKE_ASM_COMPILER_ID Clang)
set(CMAKE_CXX_COMPILER ${DODECA_ZIG} c++ --target=aarch64-macos)
find_program(CMAKE_AR llvm-ar-19 REQUIRED)
find_program(CMAKE_RANLIB llvm-ranlib-19 REQUIRED)
find_program(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool-19 REQUIRED)

# Zig builds its C++ library anew for each level of optimisation that it links with, and
# sanitizes any file that it does not optimise. Unasked, it also writes debugging information.
set(CMAKE_C_FLAGS_INIT "-O2 -g0")
set(CMAKE_CXX_FLAGS_INIT "-O2 -g0 -fno-sanitize=undefined")
# Where C++ has modules, Apple's <math.h> leaves the <float.h> of Zig's C++ library empty.
string(APPEND CMAKE_CXX_FLAGS_INIT " -Xclang -fno-cxx-modules")

# Of this system's headers, only those of the JSON library may be seen.
set(borrowed ${CMAKE_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed})
file(CREATE_LINK /usr/include/nlohmann ${borrowed}/nlohmann SYMBOLIC)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${borrowed})
