"""Targets that CI cannot run: those that must not build, and Intel Macs."""

from pathlib import Path

import pytest

from support import ROOT, on_amd64, run

pytestmark = on_amd64

HEADER = ROOT / "src/base/compiler.hpp"


def errors_with(compiler: str, options: list[str], folder: Path) -> list[str]:
    """Only the preprocessor runs, so the target's C++ library need not be installed."""
    (folder / "cfloat").write_text("#include <float.h>\n")
    (folder / "limits").touch()
    command = [compiler, "-E", "-ffreestanding", "-I", folder, *options, "-xc++", "-"]
    result = run(*command, input=f'#include "{HEADER}"\n', ok=False)
    errors = [line for line in result.stderr.splitlines() if " error: " in line]
    assert bool(errors) == (result.returncode != 0)
    return errors


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_the_advice_against_x87_works(compiler: str, tmp_path: Path) -> None:
    i686 = ["-m32", "-march=i686"]
    [error] = errors_with(compiler, i686, tmp_path)
    advice = error.partition(" add ")[2].partition(" to CXXFLAGS")[0].split()
    assert errors_with(compiler, i686 + advice, tmp_path) == []


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (["--target=s390x-linux-gnu"], "choose a little-endian target"),
        (["-U__GNUC__", "-U__clang__"], "GCC or Clang"),
    ],
)
def test_an_error_says_what_to_do(options: list[str], advice: str, tmp_path: Path) -> None:
    [error] = errors_with("clang++", options, tmp_path)
    assert advice in error


@pytest.fixture(scope="module")
def intel_mac(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder, program = Path(__file__).with_name("intel_mac"), tmp_path_factory.mktemp("mac") / "mac"
    options = ["-std=c++20", "-Wall", "-Werror", "-I", folder, "-I", ROOT / "src"]
    run("g++", *options, folder / "main.cpp", "-o", program)
    return program


@pytest.mark.parametrize(
    ("xcr0", "avx512f", "darwin", "expected"),
    [
        ("0x07", "1", "21.3.0", "avx2 avx512 clears-zmm"),
        ("0xe7", "1", "24.0.0", "avx2 avx512 clears-zmm"),
        ("0x07", "0", "24.0.0", "avx2"),
        ("0x07", "", "24.0.0", "avx2"),
        ("0xe7", "1", "21.2.0", "avx2"),
        ("0x07", "1", "20.6.0", "avx2"),
        ("0x07", "1", "", "avx2"),
        ("0x03", "1", "24.0.0", ""),
    ],
)
def test_an_intel_mac_is_asked_by_sysctl(
    intel_mac: Path, xcr0: str, avx512f: str, darwin: str, expected: str
) -> None:
    assert run(intel_mac, xcr0, avx512f, darwin).stdout.split() == expected.split()
