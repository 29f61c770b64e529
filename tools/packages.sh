#!/bin/sh
# Installs the system packages that are missing for the named purposes: prove, build, test, fuzz,
# lint, aarch64 and armv7 (their compilers), emulate, estimate.
set -eu

missing=""
need() { # the Debian package, then a command that succeeds if it is there
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}
program() { need "$1" command -v "$2"; }
has_header() { echo "#include <$1>" | ${CXX:-c++} -E -x c++ -; }
clang_with_runtimes() {
    program clang clang
    need libclang-rt-dev sh -c 'ls "$(clang -print-resource-dir)"/lib/*/libclang_rt.fuzzer*.a'
}
python=${PYTHON:-python3}

program g++ "${CXX:-c++}"
program cmake cmake
program ninja-build ninja
program python3 "$python"
need nlohmann-json3-dev has_header nlohmann/json_fwd.hpp
for purpose; do
    case $purpose in
    prove)
        program binutils addr2line
        need libgmp-dev has_header gmpxx.h
        ;;
    build)
        need python3-venv "$python" -c 'import ensurepip'
        need python3-dev "$python" -c 'import sysconfig; open(sysconfig.get_path("include") + "/Python.h")'
        if [ "$(uname -m)" = x86_64 ]; then program nasm nasm; fi
        ;;
    test)
        program pari-gp gp
        program valgrind valgrind
        program git git
        program pkgconf pkg-config
        program lld ld.lld
        clang_with_runtimes
        if [ "$(uname -m)" = x86_64 ]; then program qemu-user qemu-x86_64; fi
        ;;
    fuzz)
        clang_with_runtimes
        ;;
    lint)
        program clang-format-19 clang-format-19
        program clang-tidy-19 clang-tidy-19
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
    estimate)
        program llvm-19 llvm-mca-19
        ;;
    *)
        echo "$0: no such purpose: $purpose" >&2
        exit 2
        ;;
    esac
done

if [ -n "$missing" ]; then
    sudo=""
    [ "$(id -u)" = 0 ] || sudo=sudo
    if ! command -v apt-get >/dev/null || ! command -v "${sudo:-apt-get}" >/dev/null; then
        echo "dodeca needs these packages, by their Debian names, and cannot install them here:" >&2
        echo "   $missing" >&2
        exit 1
    fi
    echo "Installing:$missing"
    $sudo apt-get update -qq
    # shellcheck disable=SC2086 # One word for each package.
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
fi

"$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' || {
    echo "dodeca needs Python 3.11 or later. Name one with PYTHON=..." >&2
    exit 1
}
