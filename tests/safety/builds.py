"""Further builds of the library, with other compilers and flags."""

import os
import platform
import sys
from concurrent.futures import ThreadPoolExecutor

from support import ENTRIES, ROOT, run, vector_lines
from support.sample import FULL

CLANG = os.environ.get("CLANG") or "clang"


def with_portable(entries):
    """Every build has mont-portable on each of its curves."""
    needed = {*entries, *((curve, "mont-portable") for curve, _ in entries)}
    return [entry for entry in ENTRIES if entry in needed]


def chosen_entries():
    """Each backend on alt_bn128, unless FULL, CURVES or BACKENDS ask for all that was built."""
    if FULL or os.environ.get("CURVES") or os.environ.get("BACKENDS"):
        return ENTRIES
    return [entry for entry in ENTRIES if entry[0] == "alt_bn128"]


def entries_in(result):
    return {tuple(line.split()) for line in result.stdout.splitlines()}


def on_all_cores(function, items):
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


class Build:
    def __init__(self, name, compiler, entries, flags="", options=()):
        """`compiler` is the C compiler, and names the C++ one."""
        self.directory = ROOT / "build-safety" / f"{name}-{compiler}"
        self.entries = entries
        self.curves = [*dict.fromkeys(curve for curve, _ in entries)]
        self.settings = [
            f"CMAKE_C_COMPILER={compiler}",
            f"CMAKE_CXX_COMPILER={compiler.replace('clang', 'clang++').replace('gcc', 'g++')}",
            f"CMAKE_C_FLAGS={flags}",
            f"CMAKE_CXX_FLAGS={flags}",
            f"Python_EXECUTABLE={sys.executable}",
            "DODECA_DEVELOPER=ON",
            f"DODECA_CURVES={' '.join(self.curves)}",
            f"DODECA_ONLY={';'.join(map('/'.join, entries))}",
            *options,
        ]

    def make(self, *programs, ok=True):
        definitions = [f"-D{setting}" for setting in self.settings]
        run("cmake", "-S", ROOT, "-B", self.directory, "-G", "Ninja", *definitions)
        return run("cmake", "--build", self.directory, "--target", *programs, ok=ok)

    def command(self, program):
        """Older sanitizers crash at the start under the wide address randomisation of newer
        kernels. So the program runs without it, where the system allows that."""
        fixed_addresses = ["setarch", platform.machine(), "-R"]
        allowed = run(*fixed_addresses, "true", ok=False).returncode == 0
        return [*(fixed_addresses if allowed else []), self.directory / "tests" / program]

    def run(self, program, *arguments, **options):
        return run(*self.command(program), *arguments, **options)

    def check_vectors(self):
        lines = "".join(map(vector_lines, self.curves))
        result = self.run("dodeca-vectors-test", input=lines)
        assert entries_in(result) == set(self.entries)


def sanitized(name, sanitizers, entries, options=()):
    """Forced inlining and unrolling would take a sanitizer many minutes to compile."""
    flags = f"-fsanitize={sanitizers} -fno-sanitize-recover=all -gline-tables-only"
    flags += " -DDODECA_NO_HINTS -DSTACK_KIB=8192 -D_GLIBCXX_ASSERTIONS"
    return Build(name, CLANG, entries, flags, options)


def memory_build(entries):
    return sanitized(
        "memory", "address,undefined,float-cast-overflow", entries, ["DODECA_FUZZER=ON"]
    )
