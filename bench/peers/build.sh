#!/bin/sh
# Fetches the peers from their registries, and builds their workers in the directory $1.
set -eu
for tool in go cargo; do
    command -v $tool >/dev/null || {
        echo "make bench-peers needs '$tool': gnark-crypto is a Go module, and mcl is in a crate." >&2
        exit 1
    }
done
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"

go build -C "$here/go" -o "$PWD/go-worker"

mcl=vendor/mcl_rust/mcl
if [ ! -f mcl-build/lib/libmcl.a ]; then
    cp "$here/mcl/Cargo.toml" .
    cargo vendor --quiet >/dev/null
    cmake -S $mcl -B mcl-build -DCMAKE_BUILD_TYPE=Release -DMCL_FP_BIT=256 -DMCL_FR_BIT=256 \
        -DCMAKE_CXX_FLAGS=-w >/dev/null
    cmake --build mcl-build --target mcl_st --parallel >/dev/null
fi
${CXX:-c++} -std=c++17 -O2 -DNDEBUG -DMCL_FP_BIT=256 -DMCL_FR_BIT=256 -I$mcl/include \
    "$here/mcl/worker.cpp" mcl-build/lib/libmcl.a -o mcl-worker
