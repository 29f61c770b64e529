#!/bin/sh
# Finds the system packages that are missing for the named purposes: prove, prove-binary, build,
# test, fuzz, lint, aarch64 and armv7 (their compilers), emulate, estimate, browser, clang-19.
# On Debian and Ubuntu it installs them. On Fedora, Arch and macOS it prints the command that does.
set -eu

# Each package by its name in Debian, Fedora, Arch and Homebrew. A comma joins two packages, "-"
# means that the system has none, and "xcode" stands for Apple's command line tools.
names='
binutils                 binutils            binutils               binutils
chromium                 chromium            chromium               -
clang                    clang               clang                  llvm
clang-19                 clang19             clang19                llvm@19
clang-format-19          clang19-tools-extra clang19                llvm@19
clang-tidy-19            clang19-tools-extra clang19                llvm@19
cmake                    cmake               cmake                  cmake
g++                      gcc-c++             gcc                    xcode
g++-aarch64-linux-gnu    -                   aarch64-linux-gnu-gcc  -
g++-arm-linux-gnueabihf  -                   -                      -
git                      git                 git                    git
libcapstone-dev          capstone-devel      capstone               capstone
libclang-rt-dev          compiler-rt         compiler-rt            llvm
libgmp-dev               gmp-devel,gmp-c++   gmp                    gmp
libpugixml-dev           pugixml-devel       pugixml                pugixml
libzydis-dev             zydis-devel         zydis                  zydis
lld                      lld                 lld                    lld
llvm-19                  llvm19              llvm19                 llvm@19
nasm                     nasm                nasm                   nasm
ninja-build              ninja-build         ninja                  ninja
nlohmann-json3-dev       json-devel          nlohmann-json          nlohmann-json
pari-gp                  pari-gp             pari                   pari
pkgconf                  pkgconf-pkg-config  pkgconf                pkgconf
python3                  python3             python                 python
python3-dev              python3-devel       python                 python
python3-venv             python3             python                 python
qemu-user                qemu-user           qemu-user              -
valgrind                 valgrind            valgrind               -
'

missing=""
need() { # the Debian package, then a command that succeeds if it is there
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}
has() { command -v "$1" >/dev/null; }
program() { need "$1" has "$2"; }
on_linux() { [ "$(uname -s)" != Darwin ]; }
on_amd64_linux() { on_linux && [ "$(uname -m)" = x86_64 ]; }
has_header() { echo "#include <$1>" | ${CXX:-c++} -E -x c++ -; }
clang_with_runtimes() {
    program clang clang
    # shellcheck disable=SC2016 # The inner shell expands it.
    need libclang-rt-dev sh -c 'ls "$(clang -print-resource-dir)"/lib/*/libclang_rt.fuzzer*.a'
}
python=${PYTHON:-python3}

need g++ has_header cstddef # macOS has a c++ even before it has a compiler.
program cmake cmake
program ninja-build ninja
program python3 "$python"
need nlohmann-json3-dev has_header nlohmann/json_fwd.hpp
for purpose; do
    case $purpose in
    prove)
        if on_linux; then program binutils addr2line; fi
        need libgmp-dev has_header gmpxx.h
        need libpugixml-dev has_header pugiconfig.hpp
        ;;
    prove-binary)
        on_linux || {
            echo "make prove-binary needs Linux." >&2
            exit 1
        }
        program lld ld.lld
        need libcapstone-dev has_header capstone/capstone.h
        need libzydis-dev has_header Zydis/Zydis.h
        ;;
    build)
        need python3-venv "$python" -c 'import ensurepip'
        need python3-dev "$python" -c 'import sysconfig; open(sysconfig.get_path("include") + "/Python.h")'
        if on_amd64_linux; then program nasm nasm; fi
        ;;
    test)
        program pari-gp gp
        program git git
        if on_linux; then
            program valgrind valgrind
            program pkgconf pkg-config
            program lld ld.lld
            clang_with_runtimes
        fi
        if on_amd64_linux; then program qemu-user qemu-x86_64; fi
        ;;
    fuzz)
        clang_with_runtimes
        ;;
    lint)
        program clang-format-19 clang-format-19
        program "${CLANG_TIDY:=clang-tidy-19}" "$CLANG_TIDY"
        ;;
    aarch64)
        program g++-aarch64-linux-gnu aarch64-linux-gnu-g++
        ;;
    armv7)
        program g++-arm-linux-gnueabihf arm-linux-gnueabihf-g++
        ;;
    emulate)
        program qemu-user qemu-aarch64
        ;;
    browser)
        program chromium "${CHROMIUM:-chromium}"
        program git git
        ;;
    clang-19)
        program clang-19 clang-19
        ;;
    estimate)
        program llvm-19 llvm-mca-19
        ;;
    *)
        echo "$0: no such purpose: $purpose" >&2
        exit 2
        ;;
    esac
done

advise() { # the system's name, its column of `names`, and its command that installs
    wanted="" lacking="" xcode=""
    for package in $missing; do
        name=$(echo "$names" | while read -r debian fedora arch homebrew; do
            [ "$debian" != "$package" ] || echo "$debian $fedora $arch $homebrew"
        done | cut -d ' ' -f "$2" | tr , ' ')
        case $name in
        - | "") lacking="$lacking $package" ;;
        xcode) xcode=yes ;;
        *) case "$wanted " in *" $name "*) ;; *) wanted="$wanted $name" ;; esac ;;
        esac
    done
    [ -z "$xcode$wanted" ] || echo "dodeca needs more packages. On $1, run:"
    [ -z "$xcode" ] || echo "    xcode-select --install"
    [ -z "$wanted" ] || echo "    $3$wanted"
    [ -z "$lacking" ] || echo "This target needs what $1 does not package, and Debian calls:$lacking"
    case $2$missing in
    [234]*-19*) echo "LLVM's programs must then be on PATH by names that end in -19, as clang-format-19 does." ;;
    esac
}

if [ -n "$missing" ]; then
    sudo=""
    [ "$(id -u)" = 0 ] || sudo="sudo "
    if on_linux && has apt-get && { [ -z "$sudo" ] || has sudo; }; then
        echo "Installing:$missing"
        $sudo apt-get update -qq
        # shellcheck disable=SC2086 # One word for each package.
        $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
    else
        if ! on_linux; then
            advise macOS 4 "brew install"
            has brew || echo "brew is Homebrew's command: see https://brew.sh"
        elif has apt-get; then
            advise "Debian or Ubuntu, as root" 1 "apt-get install"
        elif has dnf; then
            advise Fedora 2 "${sudo}dnf install"
        elif has pacman; then
            advise Arch 3 "${sudo}pacman -S --needed"
        else
            echo "dodeca needs these packages, by their Debian names, and cannot install them here:"
            echo "   $missing"
        fi >&2
        exit 1
    fi
fi

"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
    echo "dodeca needs Python 3.11 or later. Name one with PYTHON=..." >&2
    on_linux || echo "Apple's is older: run brew install python" >&2
    exit 1
}
