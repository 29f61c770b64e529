#!/bin/sh
# Puts gcc-14 and g++-14 into build-gcc-14/on-path, unless the system has them. They come from
# conda-forge.
set -eu

prefix=$PWD/build-gcc-14
if command -v g++-14 >/dev/null || [ -x "$prefix/on-path/g++-14" ]; then exit 0; fi
command -v micromamba >/dev/null || {
    echo "This needs GCC 14. Install g++-14, or micromamba, which fetches it from conda-forge." >&2
    exit 1
}
micromamba create --yes --quiet --prefix "$prefix" --override-channels -c conda-forge gcc=14 gxx=14
mkdir -p "$prefix/on-path"
ln -sf ../bin/gcc "$prefix/on-path/gcc-14"
ln -sf ../bin/g++ "$prefix/on-path/g++-14"
