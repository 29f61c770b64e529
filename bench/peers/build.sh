#!/bin/sh
# Fetches the peers from their registries, and builds their workers in the directory $1.
set -eu
for tool in go cargo; do
    command -v $tool >/dev/null || {
        echo "make bench-peers needs '$tool': gnark-crypto is a Go module, and the others are crates." >&2
        exit 1
    }
done
here=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"

go build -C "$here/go" -o "$PWD/go-worker"

cp -Rp "$here/rust" .
cargo build --quiet --release --manifest-path rust/Cargo.toml \
    --config 'build.rustflags = ["-C", "target-cpu=native"]'
cp rust/target/release/rust-worker .

mcl=vendor/mcl_rust/mcl
if [ ! -d $mcl ]; then
    cp "$here/mcl/Cargo.toml" .
    cargo vendor --quiet >/dev/null
fi
# mcl is fastest when it is built for the size of the curve: the bits of p, and those of r.
for size in 256:256 384:256 512:512; do
    bits=${size%:*}
    sizes="-DMCL_FP_BIT=$bits -DMCL_FR_BIT=${size#*:}"
    # shellcheck disable=SC2086 # Two words.
    {
        cmake -S $mcl -B mcl-$bits -DCMAKE_BUILD_TYPE=Release $sizes -DCMAKE_CXX_FLAGS=-w >/dev/null
        cmake --build mcl-$bits --target mcl_st --parallel >mcl-$bits/log 2>&1 || {
            cat mcl-$bits/log
            exit 1
        }
        ${CXX:-c++} -std=c++20 -O2 -DNDEBUG $sizes -isystem $mcl/include "$here/mcl/worker.cpp" \
            "$here/../measure.cpp" "$here/../machine.cpp" mcl-$bits/lib/libmcl.a -o mcl-worker-$bits
    }
done
