"""Compiles generated/ and js/wasm/ to one WebAssembly module for each curve of the npm package.

npm runs this, also where it installs from Git, so it needs nothing but Python with pip. The
compiler is the Zig project's Clang, from PyPI. DODECA_WASM_CACHE names another folder than
build-npm/ for the compiler and its cache.
"""

import base64
import gzip
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import repeat
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path("build-npm")
MODULES = Path("js/dist/modules")
CACHE = Path(os.environ.get("DODECA_WASM_CACHE") or ROOT / BUILD).resolve()
COMPILER = "ziglang==0.17.1"
ZIG = CACHE / COMPILER.replace("==", "-") / "ziglang" / "zig"
CURVES = ["bls12_381", "alt_bn128"]
SUFFIXES = {".h", ".hpp", ".cpp"}

# Relaxed SIMD may or may not fuse a multiply-add, so only the plain kind is allowed.
OPTIONS = [
    *("--target=wasm32-wasi", "-mcpu=mvp+simd128+sign_ext+mutable_globals+nontrapping_fptoint"),
    *("-std=c++20", "-g0", "-DNDEBUG", "-ffp-contract=off", "-fno-exceptions", "-fno-rtti"),
    *("-Wall", "-Wextra", "-Iinclude", "-Isrc", "-Igenerated"),
]

# The stack lies first, so that an overflow traps. Below 2 GiB no pointer is negative in JavaScript.
LINK_OPTIONS = [
    *("--no-entry", "--stack-first", "-z", f"stack-size={256 << 10}", f"--max-memory={2 << 30}"),
    *("--export=__heap_base", "--export=__stack_pointer", "--compress-relocations", "--strip-all"),
]


@dataclass(frozen=True)
class Unit:
    source: Path
    output: Path
    options: tuple[str, ...]

    @property
    def command(self) -> list[str]:
        words = [ZIG, "c++", *OPTIONS, *self.options, "-c", self.source, "-o", self.output]
        return list(map(str, words))


def run(command: list[str]) -> None:
    caches = dict.fromkeys(["ZIG_GLOBAL_CACHE_DIR", "ZIG_LOCAL_CACHE_DIR"], str(CACHE / "objects"))
    if subprocess.run(command, env=os.environ | caches, check=False).returncode:
        sys.exit(f"This failed: {' '.join(command)}")


def install_compiler() -> None:
    folder = ZIG.parents[1]
    if not (folder / "ready").exists():
        options = ["--quiet", "--no-compile", "--upgrade", "--disable-pip-version-check"]
        run([sys.executable, "-m", "pip", "install", *options, "--target", str(folder), COMPILER])
        (folder / "ready").touch()


def units_of(curve: str) -> list[Unit]:
    """The entry on doubles is the file that cargo and go build, with nothing defined for it."""
    entry = f"{curve}_rns_portable"
    names = f"-DDODECA_CURVE={curve}", f"-DDODECA_RESIDUES={entry}"
    return [
        Unit(Path(f"generated/{entry}_entry.cpp"), BUILD / f"{entry}.o", ("-O2",)),
        Unit(Path("js/wasm/curve.cpp"), BUILD / f"{curve}_integers.o", ("-Os", *names)),
    ]


def shared_units() -> list[Unit]:
    """The arithmetic and the hashes take the time, so the rest is made as small as it can be."""
    small = "-Os", "-Xclang", "-Oz", "-DDODECA_NO_HINTS"  # zig would turn a plain -Oz into -Os.
    sources = sorted(Path("generated").glob("*.cpp"))
    sources = [path for path in sources if not path.stem.endswith(("_entry", "registry"))]
    return [
        *(
            Unit(path, BUILD / f"{path.stem}.o", ("-Os",) if "base_" in path.stem else small)
            for path in sources
        ),
        Unit(Path("js/wasm/layout.cpp"), BUILD / "layout.o", ("-Os",)),
        Unit(Path("js/wasm/runtime.cpp"), BUILD / "runtime.o", ("-O2", "-fno-builtin")),
    ]


def digest_of_sources() -> str:
    folders = map(Path, ["generated", "include", "js/wasm", "src"])
    paths = sorted(path for folder in folders for path in folder.rglob("*"))
    texts = [(str(path), path.read_bytes()) for path in paths if path.suffix in SUFFIXES]
    return hashlib.sha256(repr(texts).encode()).hexdigest()


def compile_unit(unit: Unit, sources: str) -> None:
    """The compiler's own cache serves one checkout. This one serves all with the same sources."""
    key = hashlib.sha256(repr((sources, unit.command)).encode()).hexdigest()
    kept = CACHE / "objects" / f"{key}.o"
    if kept.exists():
        shutil.copyfile(kept, unit.output)
        return
    run(unit.command)
    Path(shutil.copyfile(unit.output, kept.with_suffix(f".{os.getpid()}"))).replace(kept)


def exports() -> list[str]:
    """The members of the type `Export` in js/src/abi.ts."""
    (union,) = re.findall(r"type Export =([^;]*);", Path("js/src/abi.ts").read_text("utf-8"))
    return [f"--export=dodeca_{name}" for name in re.findall(r'"(\w+)"', union)]


def link(curve: str) -> None:
    """The module goes into a JavaScript file, which every bundler and host can load unaided."""
    module = BUILD / f"{curve}.wasm"
    objects = [str(unit.output) for unit in units_of(curve) + shared_units()]
    run([str(ZIG), "wasm-ld", *LINK_OPTIONS, *exports(), *objects, "-o", str(module)])
    text = base64.b64encode(gzip.compress(module.read_bytes(), mtime=0)).decode()
    (MODULES / f"{curve}.js").write_text(f'export default "{text}";\n', "utf-8")


def main() -> None:
    os.chdir(ROOT)
    for folder in (BUILD, MODULES):
        folder.mkdir(parents=True, exist_ok=True)
    install_compiler()
    units = [unit for curve in CURVES for unit in units_of(curve)] + shared_units()
    jobs = int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or os.cpu_count() or 1)
    with ThreadPoolExecutor(jobs) as pool:
        list(pool.map(compile_unit, units, repeat(digest_of_sources())))
    for curve in CURVES:
        link(curve)
    commands = {str(unit.output): unit.command for unit in units}
    (BUILD / "commands.json").write_text(json.dumps(commands, indent=1), "utf-8")


if __name__ == "__main__":
    main()
