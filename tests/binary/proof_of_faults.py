"""The proof of machine code refuses each kind of fault, once it is compiled."""

import re
import struct
from xml.etree import ElementTree

import pytest

from binary.compiling import COMPILERS, compiled, curve_for
from binary.running import PROVER, failure_in, proofs_of
from support import BUILD, ROOT, on_amd64, run

pytestmark = on_amd64


def small_library(directory, backend, *flags, **options):
    code = compiled(directory, ROOT / "tests/binary/faults.cpp", backend, *flags, **options)
    run("ar", "rc", directory / "libdodeca.a", code)
    return directory / "libdodeca.a"


def failure_of(library):
    _, proofs = proofs_of(library)
    (proof,) = proofs.values()
    return failure_in(proof, "GT product")


def check_loops(proofs):
    """Each fault is found at the least length that has it."""
    for step in ("Miller loops", "G1 sum"):
        assert failure_in(proofs["float-portable"], step) is None
    branch = "a branch depends on a secret"
    for name, step, complaint, arguments in [
        ("fourth", "Miller loops", branch, "pairs 4, ends 0, plain"),
        ("fourth", "G1 sum", branch, "items 4"),
        ("last", "Miller loops", branch, "pairs 16, ends 0, prepared"),
        ("last", "G1 sum", "a branch depends on", "items 13 + any multiple of 4"),
        ("growth", "Miller loops", "possible overflow", "pairs 5, ends 0, plain"),
        ("growth", "G1 sum", "a bound grows with each item", "items 13 + any multiple of 4"),
    ]:
        failure = failure_in(proofs[f"planted-{name}"], step)
        assert failure.startswith(complaint) and failure.endswith(f"with {arguments}\n"), failure


@pytest.mark.parametrize("compiler", COMPILERS)
def test_planted_faults(tmp_path, compiler):
    library = small_library(
        tmp_path,
        "float-portable",
        f"-DDODECA_PLANTED(name)={curve_for(compiler)}_planted_##name",
        compiler=compiler,
    )
    status, proofs = proofs_of(library, "--junit", tmp_path / "proof.xml")
    failures = {name: failure_in(proof, "GT product") for name, proof in proofs.items()}
    assert status == 1
    assert failures.pop("float-portable") is None
    check_loops(proofs)
    for name in ("fourth", "last", "growth"):
        assert failures.pop(f"planted-{name}") is None
    complaints = {
        "overflow": "possible overflow",
        "test": "a branch depends on a secret",
        "signs": "possible overflow|a branch depends on a secret",
        "branch": "a branch depends on a secret",
        "lookup": "an address depends on a secret",
        "prefetch": "an address depends on a secret",
        "division": "a division depends on a secret",
        "call": "the target of a call depends on a secret",
        "unwritten": "a double is read but never written",
        "quotient": "no rule covers this instruction",
        "flag": "it reads a global variable",
        "inexact": "a branch depends on a secret",
        "inplace": "a branch depends on a secret",
        "twice": "a branch depends on a secret",
    }
    assert set(failures) == {f"planted-{name}" for name in complaints}
    place = r"\n    0x[0-9a-f]+: \w+.*\n    in .+\+0x[0-9a-f]+\n    at \S+:\d+\n"
    for name, complaint in complaints.items():
        assert re.match(f"({complaint}).*{place}", failures[f"planted-{name}"]), name

    suite = ElementTree.parse(tmp_path / "proof.xml").getroot()
    cases = suite.iterfind(".//testcase[@name='GT product']")
    case = next(case for case in cases if "planted-division" in case.get("classname"))
    assert case.get("file") == "tests/binary/faults.cpp"
    line = (ROOT / case.get("file")).read_text().splitlines()[int(case.get("line")) - 1]
    assert " / " in line


@pytest.mark.parametrize(
    ("backend", "patch", "complaint"),
    [
        (
            "float-portable",
            (
                "fp_poly/convert.hpp",
                "reduce_coefficients<Curve>(h);",
                "if ((x[0][0] & 0xff) != 0x5a) reduce_coefficients<Curve>(h);",
            ),
            r"(?s)a branch depends on a secret.*fp_poly/convert.hpp:\d+",
        ),
        (
            "float-avx2",
            (
                "fp_poly/reduce.hpp",
                "if constexpr (K == 11) {",
                "#if defined(__FMA__)\nif (K == 4) return;\n#endif\nif constexpr (K == 11) {",
            ),
            "possible overflow",
        ),
        (
            "float-portable",
            ("lanes/array_lanes.hpp", "<std::int32_t>(x)", "<std::int16_t>(x)"),
            "cut to fewer than 32 bits",
        ),
        (
            "rns-avx2",
            (
                "fp_rns/reduce.hpp",
                "as_doubles<2>(Bases::shares);",
                "as_doubles<2>(Bases::shares, [](double x) -> double {\n#if defined(__FMA__)\n"
                "x = static_cast<float>(x);\n#endif\nreturn x; });",
            ),
            "k may be rounded wrongly",
        ),
    ],
    ids=[
        "a conversion that skips carries",
        "a carry dropped under __FMA__",
        "a 16-bit cast",
        "shares rounded to float under __FMA__",
    ],
)
def test_a_fault_in_the_source(tmp_path, backend, patch, complaint):
    assert re.search(complaint, failure_of(small_library(tmp_path, backend, patches=[patch])))


def test_a_patched_rounding_constant(tmp_path):
    library = small_library(tmp_path, "float-avx2")
    assert failure_of(library) is None
    rounder = struct.pack("<d", 1.5 * 2**52)
    library.write_bytes(library.read_bytes().replace(rounder, struct.pack("<d", 2**52)))
    assert "no rule takes the constant 4503599627370496" in failure_of(library)


def test_a_contraction_that_changes_a_rounding(tmp_path):
    flags = ["-mfma", "-ffp-contract=fast"]
    assert "has fused two roundings" in failure_of(
        small_library(tmp_path, "float-portable", *flags)
    )


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ("to_b", "step 2 of a reduction does not add"),
        ("to_a", "step 4 of a reduction does not give"),
    ],
)
def test_a_wrong_table_of_the_reduction(tmp_path, on_residues, table, complaint):
    header = (BUILD / "generated/curves/bn256.hpp").read_text()
    entry = float(re.findall(r"-?\d+", re.search(rf" {table} = (.*)", header)[1])[-5])
    right, wrong = struct.pack("<d", entry), struct.pack("<d", entry + 1)
    library = tmp_path / "libdodeca.a"
    library.write_bytes(on_residues.read_bytes().replace(right, wrong))
    assert failure_of(on_residues) is None
    assert complaint in failure_of(library)


@pytest.fixture(scope="module")
def on_residues(tmp_path_factory):
    return small_library(tmp_path_factory.mktemp("residues"), "rns-avx2")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "neither an archive nor an ELF file"),
        (b"!<arch>\n", "no input files"),
        (b"!<arch>\nnonsense", "ld.lld cannot link it"),
        (b"\x7fELF", "cut short"),
        (b"\x7fELF" + bytes(100), "neither for amd64 nor for AArch64"),
    ],
)
def test_a_file_that_is_no_library(tmp_path, content, cause):
    path = tmp_path / "lib $(x) 'a'.a"
    if content is not None:
        path.write_bytes(content)
    result = run(PROVER, path, ok=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert str(path) in result.stderr and cause in result.stderr


def test_a_library_without_tables(tmp_path):
    run("cc", "-shared", "-x", "c", "-", "-o", tmp_path / "other.so", input="int other;")
    result = run(PROVER, tmp_path / "other.so", ok=False)
    assert result.returncode == 2 and "no table of dodeca's" in result.stderr


def test_a_shared_library_whole_stripped_and_cut(tmp_path):
    library = tmp_path / "libdodeca.so"
    run(
        "cc",
        "-shared",
        "-Wl,--whole-archive",
        BUILD / "libdodeca.a",
        "-Wl,--no-whole-archive",
        "-o",
        library,
    )
    assert proofs_of(library, "--backend", "bn254n/rns-avx512", "--step", "pair")[0] == 0
    run("strip", library)
    assert "it is stripped" in run(PROVER, library, ok=False).stderr
    library.write_bytes(library.read_bytes()[:100_000])
    assert "cut short" in run(PROVER, library, ok=False).stderr
