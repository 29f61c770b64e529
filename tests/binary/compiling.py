"""Compiles a file as the library is compiled, with faults planted in the source."""

from binary.running import BUILDS, TOOLS
from safety.builds import CLANG
from support import ROOT, declared, run

COMPILERS = {
    "gcc": ("x86_64", "g++"),
    "clang": ("x86_64", CLANG.replace("clang", "clang++")),
    "aarch64": ("aarch64", f"{TOOLS['aarch64']}g++"),
}


def curve_for(compiler):
    return "alt_bn128" if compiler == "aarch64" else "bn256"


def compiled(directory, source, backend, *flags, compiler="gcc", patches=()):
    """A patch is a file in src/, a piece of it, and what replaces that."""
    architecture, command = COMPILERS[compiler]
    for name, old, new in patches:
        copy = directory / name
        text = (copy if copy.exists() else ROOT / "src" / name).read_text()
        assert text.count(old) == 1
        copy.parent.mkdir(exist_ok=True)
        copy.write_text(text.replace(old, new))
        if source == ROOT / "src" / name:
            source = copy
    generated = BUILDS[architecture] / "generated"
    own = generated / f"{curve_for(compiler)}_{backend.replace('-', '_')}"
    includes = [f"-I{path}" for path in (directory, ROOT / "include", ROOT / "src", generated, own)]
    own_flags = filter(None, declared(backend)["flags"].split(";"))
    options = ["-std=c++20", "-O2", "-g1", "-fPIC", "-fno-exceptions", "-ffp-contract=off"]
    result = directory / f"{source.name}.o"
    run(command, *options, *own_flags, *flags, *includes, "-c", source, "-o", result)
    return result
