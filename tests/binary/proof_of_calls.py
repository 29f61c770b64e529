"""The proof of machine code refuses faults in the functions of dodeca.h, and wrong constants."""

import re
import shutil
import struct

import pytest

from binary.compiling import compiled
from binary.running import PROVER, proofs_of
from support import BUILD, ROOT, on_amd64, run

pytestmark = on_amd64

BRANCH = "a branch depends on a secret"
UNGUARDED = "before the rounding mode is set"
# The compiler cannot make a selection of this.
IF = 'if ({}) asm volatile("nop");'


def failures_in(library, step, backend="rns-avx2"):
    status, proofs = proofs_of(library, "--backend", f"alt_bn128/{backend}", "--step", step)
    found = {s["name"]: s["failure"] for s in proofs[backend]["steps"] if "failure" in s}
    assert status == (1 if found else 0)
    return found


def check(directory, source, patches, step, complaints):
    """Of the steps that are named so, exactly those fail that have a complaint."""
    library = shutil.copy(BUILD / "libdodeca.a", directory / "libdodeca.a")
    code = compiled(directory, ROOT / "src" / source, "mont-portable", patches=patches)
    run("ar", "r", library, code)
    failures = failures_in(library, step)
    assert set(failures) == set(complaints)
    for name, complaint in complaints.items():
        assert re.search(complaint, failures[name], re.DOTALL), failures[name]


def test_each_function_of_the_header_has_a_step(tmp_path):
    header = (ROOT / "include/dodeca.h").read_text()
    declared = re.findall(r"^DODECA_API [^(]*?(dodeca_\w+)\(", header, re.MULTILINE)
    library = tmp_path / "libdodeca.a"
    library.symlink_to(BUILD / "libdodeca.a")
    status, proofs = proofs_of(library, "--backend", "alt_bn128/mont-adx", "--step", "dodeca_")
    assert status == 0 and len(declared) > 100
    assert [step["name"] for step in proofs["mont-adx"]["steps"]] == declared


def test_a_step_that_does_not_exist():
    result = run(PROVER, "--step", "nonsense", BUILD / "libdodeca.a", ok=False)
    assert result.returncode == 2 and "has 'nonsense' in its name" in result.stderr


def test_faults_in_sums(tmp_path):
    source = "api/sums.cpp"
    guarded = "return call(curve, needed, frames::many_multiples<Object>, body, a);"
    unguarded = "if (std::is_same_v<Object, dodeca_g2>) return body(*engine_of(*curve));"
    few = "few_multiples(engine, part, terms, numbers, scalars.length);"
    late = IF.format("sizeof(Object) == sizeof(dodeca_g1) && count > 40 && numbers[0][0] == 0")
    total = "long_work_of<Object>(engine).chains->sum(*out, points);"
    in_place = IF.format("out == first && out->limbs[0][0] == 0")
    patches = [
        (source, guarded, unguarded + guarded),
        (source, few, late + few),
        (source, total, in_place + total),
    ]
    check(
        tmp_path,
        source,
        patches,
        "_mult",
        {"dodeca_g2_multiples": UNGUARDED, "dodeca_g1_multi_mul": f"{BRANCH}.*count 41"},
    )
    failure = failures_in(tmp_path / "libdodeca.a", "g1_sum")["dodeca_g1_sum"]
    assert failure.startswith(BRANCH) and "out at points" in failure


def test_a_branch_in_read_scalar(tmp_path):
    old = "x = select(below_r, x, less_r);"
    patch = ("encoding/numbers.hpp", old, IF.format("below_r.bits != 0") + old)
    complaint = rf"{BRANCH}.*encoding/numbers.hpp:\d+"
    check(tmp_path, "api/groups.cpp", [patch], "gt_pow", {"dodeca_gt_pow": complaint})


def test_faults_in_signatures(tmp_path):
    keygen = "const Number secret = api::read_scalar(curve, uniform);"
    sign = "return times(secret, hash_of_message(key, message));"
    possession = "return times(secret, hash_of_key(public_key(secret)));"
    total = "api::long_work_of<Object>(engine).chains->sum(total, std::span(terms).first(count));"
    hasty = "api::group_of<Object>(engine).add_vartime(total, terms[0], terms[1]);"
    patches = [
        ("bls/keygen.hpp", keygen, IF.format("uniform[0] == 0") + keygen),
        (
            "bls/scheme.hpp",
            sign,
            IF.format("suite.kind == DODECA_BLS_AUG && secret[3] == 0") + sign,
        ),
        ("bls/scheme.hpp", possession, IF.format("api::verdict({secret[0]})") + possession),
        ("bls/scheme.hpp", total, hasty),
    ]
    complaints = {
        "dodeca_bls_keygen": BRANCH,
        "dodeca_bls_sign": BRANCH,
        "dodeca_bls_prove_possession": "a secret is made public",
        "dodeca_bls_aggregate": "which takes variable time",
    }
    check(tmp_path, "api/bls.cpp", patches, "dodeca_bls_", complaints)


def test_a_verifier_without_its_guard(tmp_path):
    patch = ("api/bls.hpp", "const api::FloatGuard guard;", "")
    names = ["verify", "verify_possession", "verify_many"]
    complaints = {f"dodeca_bls_{name}": UNGUARDED for name in names}
    check(tmp_path, "api/bls_verify.cpp", [patch], "dodeca_bls_verify", complaints)


def test_a_guard_with_the_wrong_rounding_mode(tmp_path):
    patch = ("dispatch/float_guard.hpp", "0x1f80", "0x7f80")
    complaints = {"dodeca_pair_prepared": UNGUARDED}
    check(tmp_path, "api/pairings.cpp", [patch], "pair_prepared", complaints)


def test_registers_that_are_not_cleared(tmp_path):
    patch = ("dispatch/registers.cpp", "if (cpu_has(more_vectors)) clear_those_of_avx512();", "")
    complaints = {"dodeca_gt_mul": "it returns with a secret in vector register 16"}
    check(tmp_path, patch[0], [patch], "gt_mul", complaints)


def test_more_pairs_than_a_table_is_proved_for(tmp_path):
    patch = ("dispatch/schedule.cpp", "std::min(table.sharing,", "std::min(table.sharing + 1,")
    complaints = {"dodeca_pairing_check": "is not proved for pairs 17"}
    check(tmp_path, patch[0], [patch], "pairing_check", complaints)


def with_other_bytes(directory, right, wrong):
    content = (BUILD / "libdodeca.a").read_bytes()
    assert right in content
    (directory / "libdodeca.a").write_bytes(content.replace(right, wrong))
    return directory / "libdodeca.a"


def test_a_wrong_constant_in_what_nasm_has_assembled(tmp_path):
    """It is the 9 of 9 + i, and an 8 breaks no bound."""
    member = "alt_bn128_float_sse2.o"
    library = shutil.copy(BUILD / "libdodeca.a", tmp_path / "libdodeca.a")
    run("ar", "x", f"--output={tmp_path}", library, member)
    code = tmp_path / member
    code.write_bytes(code.read_bytes().replace(struct.pack("<2d", 9, 9), struct.pack("<2d", 8, 8)))
    run("ar", "r", library, code)
    assert set(failures_in(library, "known answers", "float-sse2")) == {"known answers"}


@pytest.mark.parametrize(("table", "form"), [("from_chunks", "<d"), ("word_inverses", "<I")])
def test_a_wrong_table_of_a_conversion(tmp_path, table, form):
    header = (BUILD / "generated/curves/alt_bn128.hpp").read_text()
    entry = int(re.findall(r"-?\d+", re.search(rf" {table} = (.*)", header)[1])[5])
    library = with_other_bytes(tmp_path, struct.pack(form, entry), struct.pack(form, entry + 2))
    assert set(failures_in(library, "known answers")) == {"known answers"}
