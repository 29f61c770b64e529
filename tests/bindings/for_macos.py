"""Links the manual's programs for both kinds of Mac, and inspects them. Nothing here can run them.

`make cross-macos` runs this. It names Zig in ZIG, and has a Rust with Apple's targets on PATH.
"""

import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest

from bindings.manual import blocks
from support import ROOT, run
from tools.bindings.module import module_path
from tools.bindings.plan import CURVES
from tools.constants.curve import load

BUILD = ROOT / "build-macos/packages"
PACKAGE = BUILD / "dodeca"
NAMED_CURVES = [curve for curve in CURVES if curve in os.environ.get("CURVES", "").split()]
LINKED_CURVES = NAMED_CURVES or (CURVES if os.environ.get("FULL") else CURVES[:1])


@dataclass(frozen=True)
class Mac:
    architecture: str
    go_name: str
    format: str
    backends: list[str]
    instructions: list[str]
    """Patterns of some that only the fast backends have."""


INTEL = Mac(
    "x86_64",
    "amd64",
    "mach-o 64-bit x86-64",
    ["rns_avx512", "rns_avx2", "mont_adx"],
    [r"vfmadd\w+pd\t.*%zmm", r"vfmadd\w+pd\t.*%ymm", "adoxq"],
)
SILICON = Mac("aarch64", "arm64", "mach-o arm64", ["rns_neon", "mont_arm64"], [r"fmla\.2d"])


def written(path: Path, text: str) -> Path:
    """A file that is already right keeps its time, so nothing is built again."""
    if not path.exists() or path.read_text("utf-8") != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    return path


def compiler_for(mac: Mac) -> str:
    """macos-cc.sh, by a name that tells it the architecture."""
    script = Path(__file__).with_name("macos-cc.sh").read_text("utf-8")
    compiler = written(BUILD / f"{mac.architecture}-cc", script)
    compiler.chmod(0o755)
    return str(compiler)


def by_cargo(mac: Mac) -> Path:
    user, target = BUILD / f"rust-{mac.architecture}", f"{mac.architecture}-apple-darwin"
    manifest = '[package]\nname = "user"\nedition = "2024"\n[workspace]\n'
    written(user / "Cargo.toml", manifest + '[dependencies]\ndodeca = { path = "../dodeca" }\n')
    written(user / "src/main.rs", blocks("rust", "rust")[0])
    shutil.copy(ROOT / "Cargo.lock", user)
    cc = compiler_for(mac)
    settings = {
        f"CXX_{target}": cc,
        f"AR_{target}": "llvm-ar-19",
        "CARGO_TARGET_DIR": str(BUILD / "target"),
    }
    linker = f"--config=target.{target}.linker='{cc}'"
    run("cargo", "build", "--target", target, linker, cwd=user, env=os.environ | settings)
    return BUILD / "target" / target / "debug/user"


def by_go(mac: Mac) -> Path:
    user, cc = BUILD / f"go-{mac.architecture}", compiler_for(mac)
    ours = module_path()
    module = f"module user\ngo 1.24\nrequire {ours} v0.0.0\nreplace {ours} => ../dodeca\n"
    written(user / "go.mod", module)
    written(user / "main.go", blocks("go", "go")[0])
    settings = {"GOOS": "darwin", "GOARCH": mac.go_name, "CGO_ENABLED": "1", "CC": cc, "CXX": cc}
    # Only a Mac has the tool that gathers DWARF. Go's own code compiles sooner unoptimised.
    options = ["-buildvcs=false", "-ldflags=-w", "-gcflags=all=-N -l -dwarf=false"]
    run("go", "build", *options, "-o", "user", cwd=user, env=os.environ | settings)
    return user / "user"


def copy_the_packages() -> None:
    """A copy of both packages, with fewer curves."""
    for name in ["include", "src", "rust", "go", "tests/rust"]:
        shutil.rmtree(PACKAGE / name, ignore_errors=True)
        shutil.copytree(ROOT / name, PACKAGE / name)
    for name in ["Cargo.toml", "go.mod", "sources.go", "bench/peers/revm.rs"]:
        written(PACKAGE / name, (ROOT / name).read_text("utf-8"))
    options = ["--curves", *LINKED_CURVES, "--folder", PACKAGE / "generated"]
    run(sys.executable, "-B", "-m", "tools.bindings", *options, cwd=ROOT)


@pytest.fixture(scope="module")
def programs() -> dict[str, dict[str, Path]]:
    """By architecture and package. Each package goes first for one Mac, and compiles the C++."""
    copy_the_packages()
    shutil.rmtree(BUILD / "objects", ignore_errors=True)
    with ThreadPoolExecutor() as pool:
        intel = pool.submit(lambda: {"cargo": by_cargo(INTEL), "go": by_go(INTEL)})
        silicon = pool.submit(lambda: {"go": by_go(SILICON), "cargo": by_cargo(SILICON)})
        return {INTEL.architecture: intel.result(), SILICON.architecture: silicon.result()}


@pytest.mark.parametrize("mac", [INTEL, SILICON], ids=lambda mac: mac.architecture)
@pytest.mark.parametrize("package", ["cargo", "go"])
def test_the_program_has_the_fast_backends(
    programs: dict[str, dict[str, Path]], package: str, mac: Mac
) -> None:
    program = programs[mac.architecture][package]
    symbols = set(run("llvm-nm-19", "-j", "--defined-only", program).stdout.split())
    entries = [f"{curve}_{backend}" for curve in LINKED_CURVES for backend in mac.backends]
    assert {f"__ZN6dodeca3api6tables{len(name)}{name}E" for name in entries} <= symbols

    listing = run("llvm-objdump-19", "-d", "--no-show-raw-insn", program).stdout
    assert f"file format {mac.format}" in listing
    code = "".join(re.findall(r"^\w+ <_(?:_Z\w+6dodeca|dodeca_).*\n(?:.+\n)+", listing, re.M))
    assert [pattern for pattern in mac.instructions if not re.search(pattern, code)] == []
    assert not re.search(r"\b[xw]18\b", code), "Apple reserves that register"
    assert (b"hw.optional.avx512f" in program.read_bytes()) == (mac is INTEL)
    for curve in LINKED_CURVES:
        check_the_assembly_finds_p(program, f"_dodeca_{curve}_{mac.backends[-1]}_add", curve)


@pytest.mark.parametrize("mac", [INTEL, SILICON], ids=lambda mac: mac.architecture)
@pytest.mark.parametrize("curve", CURVES)
def test_the_assembly_defines_what_its_header_declares(
    curve: str, mac: Mac, tmp_path: Path
) -> None:
    source, result = ROOT / f"generated/{curve}.S", tmp_path / "unit.o"
    assert run(compiler_for(mac), "-I", ROOT / "src", "-c", source, "-o", result).stderr == ""
    header = source.with_name(f"{curve}_{mac.backends[-1]}_binding.hpp").read_text("utf-8")
    declared = re.findall(r'extern "C" void (\w+)', header)
    listing = run("llvm-nm-19", "-m", "--extern-only", result).stdout
    defined = re.findall(r"\(__TEXT,__text\) private external _(\w+)", listing)
    assert sorted(defined) == sorted(declared) != []


def check_the_assembly_finds_p(program: Path, function: str, curve: str) -> None:
    """Only the way to its constants differs from the code that runs on Linux."""
    code = run("llvm-objdump-19", f"--disassemble-symbols={function}", program).stdout
    ways = r"\(%rip\).*# (0x\w+)()|adrp\t\w+, (0x\w+).*\n.*add\t\w+, \w+, #(\w+)"
    address = sum(int(part, 0) for part in re.findall(ways, code)[0] if part)
    p = load(curve).p
    # The segment of code and constants begins the file, and a program's addresses begin at 2^32.
    found = program.read_bytes()[address - 2**32 :]
    assert found.startswith(p.to_bytes(-(-p.bit_length() // 8), "little"))
