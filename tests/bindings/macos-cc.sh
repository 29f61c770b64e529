#!/bin/sh
# Zig's Clang in the place of Apple's, under the name x86_64-cc or aarch64-cc.
# cmake/toolchains/macos.cmake explains the options.
set -eu
architecture=$(basename "$0" -cc)
source="" output="" last=""
for word; do
    shift
    case $last in -o) output=$word ;; esac
    case $word in *.cpp) source=$word ;; esac
    case $word in
    --target=*) ;; # Zig has its own names.
    # Zig lacks these, or would take long to build them. So a link shows that nothing needs them.
    -lc++ | -liconv | -lresolv | -framework | CoreFoundation) ;;
    *) set -- "$@" "$word" ;;
    esac
    last=$word
done
set -- --target="$architecture-macos" -fno-sanitize=undefined -rtlib=none "$@"
[ -n "$source" ] || exec "$ZIG" cc "$@"

# Unless FULL is set, the second package to build takes the objects of the first.
kept=$(dirname "$0")/objects/$architecture/$(basename "$source").o
if [ -z "${FULL:-}" ] && [ -f "$kept" ]; then exec cp "$kept" "$output"; fi
"$ZIG" c++ -Xclang -fno-cxx-modules "$@"
case $source in *flag_check.cpp) ;; *) install -D "$output" "$kept" ;; esac
