"""The proof of the integer kernels holds for them as they are, and refuses each kind of fault."""

import ctypes
import random
import re
from functools import cached_property
from xml.etree import ElementTree

import pytest

from binary.running import BUILDS, PROVER, TOOLS, proofs_of
from safety.builds import CLANG
from support import ROOT, on_amd64, run, vectors
from support.sample import FULL

pytestmark = on_amd64

CURVE = "alt_bn128"
COMPILERS = {
    "gcc": ("x86_64", "g++"),
    "clang": ("x86_64", CLANG.replace("clang", "clang++")),
    "aarch64": ("aarch64", f"{TOOLS['aarch64']}g++"),
}
CONVERSIONS = {"from_integer", "to_integer"}
SPLITS = {"split in two", "split in four"}
BATCHES = {"batch of divsteps", "batch of divsteps modulo r"}
TRANSITIONS = {"transition of divsteps", "transition of divsteps modulo r"}
IN_EVERY_BACKEND = CONVERSIONS | SPLITS | {"batch of divsteps", "transition of divsteps"}
PORTABLE = {"add", "sub", "add_wide", "sub_wide", "scale_wide", "mul", "reduce", "product modulo r"}


def replaced(text, old, new):
    assert text.count(old) == 1, old
    return text.replace(old, new)


def compiled(directory, compiler, backend, patches=()):
    """A patch is a header, a piece of it, and what replaces that."""
    architecture, command = COMPILERS[compiler]
    generated = BUILDS[architecture] / "generated"
    folders = [directory, ROOT / "include", ROOT / "src", generated]
    for header, old, new in patches:
        source = next(folder / header for folder in folders if (folder / header).exists())
        (directory / header).parent.mkdir(exist_ok=True)
        (directory / header).write_text(replaced(source.read_text(), old, new))
    includes = [f"-I{path}" for path in (*folders, generated / f"{CURVE}_mont_{backend}")]
    result = directory / "kernels.o"
    options = ["-std=c++20", "-O2", "-g1", "-fPIC", "-fvisibility=hidden", "-fno-exceptions"]
    run(command, *options, *includes, "-c", ROOT / "tests/binary/kernels.cpp", "-o", result)
    return result


def verdicts(directory, *objects):
    """The failure of each kernel, or None."""
    library = directory / "libdodeca.a"
    run("ar", "rc", library, *objects)
    _, proofs = proofs_of(library, "--junit", directory / "proof.xml")
    (proof,) = proofs.values()
    steps = (step for step in proof["steps"] if step["name"].startswith("value of "))
    return {step["name"].removeprefix("value of "): step.get("failure") for step in steps}


def failed(found):
    return {name for name, failure in found.items() if failure}


# The kernels in C++. The faults of one build lie in different kernels.

WORDS, DIVSTEPS, SPLIT = "fp_mont/words.hpp", "base/divsteps.hpp", "group/secret_powers.hpp"


def rare_loss(x, y):
    """x += y, with the carry added to y first. It is lost where a limb of y is all ones."""
    return f"""for (std::uint64_t k = 0, c = 0; k < {x}.size(); ++k) {{
        const std::uint64_t both = {y}[k] + c;
        c = 0;
        {x}[k] = multiply_add(both, 1, {x}[k], c);
    }}"""


FAULTS = {
    "no fault": ([], set()),
    "lost carries": (
        [
            (WORDS, "add_to(sum, resized<n + 1>(x));", rare_loss("sum", "resized<n + 1>(x)")),
            (SPLIT, "add_to(scaled, one_half);", "scaled[N] += one_half[N];"),
            (DIVSTEPS, "word[Words::size - 1] = sum;", "word[Words::size - 1] = sum & 0xfffffff;"),
            (DIVSTEPS, "(row - low) >> 32U", "row >> 32U"),
        ],
        {"reduce"} | CONVERSIONS | SPLITS | TRANSITIONS | BATCHES,
    ),
    "wrong signs": (
        [
            (WORDS, "add_to(difference, select", "subtract_from(difference, select"),
            (WORDS, "        subtract_from(difference, b);", "add_to(difference, b);"),
            (SPLIT, "subtract_from(parts[i]", "add_to(parts[i]"),
            (DIVSTEPS, "m - (excess", "m + (excess"),
            (DIVSTEPS, "f_row += g_row", "f_row -= g_row"),
        ],
        {"sub", "sub_wide"} | SPLITS | TRANSITIONS | BATCHES,
    ),
    "wrong constants": (
        [
            (f"curves/{CURVE}.hpp", "0xfe90317dc633cb6a", "0xfe90317dc633cb6b"),  # of R²
            (f"curves/{CURVE}.hpp", "0xa5e38cfb5eaa26da", "0xa5e38cfb5eaa26db"),  # of a ratio
            ("base/modulo_r.hpp", "step < 6", "step < 5"),
            (DIVSTEPS, "(zeta ^ swap) - 1", "(zeta ^ swap) - 2"),
        ],
        {"from_integer", "split in two", "product modulo r"} | BATCHES,
    ),
    # These are right modulo p.
    "results out of range": (
        [
            (WORDS, "return below_p(sum, carry);", "return sum[0] += 0 * carry, sum;"),
            (WORDS, "std::uint64_t{1} << room_bits);", "std::uint64_t{1} << (room_bits - 3));"),
            (DIVSTEPS, "(row.of_f & d.sign()) + ", ""),
            (DIVSTEPS, "step < batch;", "step <= batch;"),
        ],
        {"add", "reduce"} | TRANSITIONS | BATCHES,
    ),
    "kernels that are missing or unknown": (
        [
            (SPLIT, "DODECA_PROVED_KERNEL", "DODECA_INLINE"),
            (
                WORDS,
                "DODECA_INLINE static constexpr Narrow below_p",
                "[[gnu::noinline]] static constexpr Narrow below_p",
            ),
        ],
        SPLITS | {"mont::PortableWords::below_p"},
    ),
}


@pytest.mark.parametrize("compiler", COMPILERS if FULL else ["gcc"])
@pytest.mark.parametrize("kind", FAULTS)
def test_faults_in_compiled_kernels(tmp_path, compiler, kind):
    patches, wrong = FAULTS[kind]
    found = verdicts(tmp_path, compiled(tmp_path, compiler, "portable", patches))
    assert set(found) == IN_EVERY_BACKEND | PORTABLE | BATCHES | TRANSITIONS | wrong
    assert failed(found) == wrong
    reasons = (
        "the library lacks|this kernel has no contract"
        if "missing" in kind
        else "it (is not shown|does not loop)"
    )
    assert all(re.match(reasons, found[name]) for name in wrong), found

    if kind == "lost carries":
        assert re.search(
            r"a carry is unaccounted for\n    0x\w+: .+\n    in .+\n    at ", found["reduce"]
        )
        case = ElementTree.parse(tmp_path / "proof.xml").find(".//*[@name='value of reduce']")
        assert case.find("failure") is not None and case.get("file").endswith(".hpp")


# The kernels in assembly.


class Assembly:
    """The text of a backend's kernels, and a library of some other text."""

    def __init__(self, directory, backend):
        self.is_adx = backend == "adx"
        compiler = "gcc" if self.is_adx else "aarch64"
        self.prefix = f"dodeca_{CURVE}_mont_{backend}_"
        self.name = f"{CURVE}_mont_{backend}.{'asm' if self.is_adx else 's'}"
        self.text = (BUILDS[COMPILERS[compiler][0]] / "generated" / self.name).read_text()
        self.kernels = set(re.findall(rf"^{self.prefix}(\w+):", self.text, re.MULTILINE))
        self.build = directory, compiler, backend

    @cached_property
    def compiled(self):
        return compiled(*self.build)

    def assembled(self, directory, text):
        (directory / self.name).write_text(text)
        command = ["nasm", "-f", "elf64"] if self.is_adx else [f"{TOOLS['aarch64']}gcc", "-c"]
        run(*command, directory / self.name, "-o", directory / "assembled.o")
        return directory / "assembled.o"

    def verdicts(self, directory, text):
        return verdicts(directory, self.compiled, self.assembled(directory, text))

    def changed_in_each_kernel(self, pattern, change, position):
        """Changes one match in each kernel: the first at position 0, and the last at 1."""

        def in_kernel(kernel):
            found = list(re.finditer(pattern, kernel[0]))
            match = found[round(position * (len(found) - 1))]
            return kernel[0][: match.start()] + change(*match.groups()) + kernel[0][match.end() :]

        return re.sub(rf"(?ms)^{self.prefix}\w+:.*?^    ret$", in_kernel, self.text)

    def with_rare_losses(self, position):
        """The carry is added first and alone, so it is lost if it passes through a whole limb."""
        if not self.is_adx:
            pattern = r"(adc|sbc)s (x\d+), (x\d+), (x\d+)"
            later = {"adc": "adds", "sbc": "subs"}
            return self.changed_in_each_kernel(
                pattern,
                lambda op, out, a, b: f"{op} x18, {a}, xzr; {later[op]} {out}, x18, {b}",
                position,
            )
        return self.changed_in_each_kernel(
            r"(adc|adcx|sbb) (r\w+), (r\w+|\[.*)",
            lambda op, a, b: f"{op} {a}, [zero]\n{op} {a}, {b}",
            position,
        ).replace("\np: dq", "\nzero: dq 0\np: dq")


@pytest.fixture(scope="module", params=["adx", "arm64"])
def assembly(request, tmp_path_factory):
    return Assembly(tmp_path_factory.mktemp(request.param), request.param)


def test_a_rare_lost_carry_in_each_kernel(tmp_path_factory, assembly):
    """Some limbs are never all ones, and there the change does no harm. So it has three places."""
    refused = set()
    for position in (0, 0.3, 0.6):
        text = assembly.with_rare_losses(position)
        found = assembly.verdicts(tmp_path_factory.mktemp("carry"), text)
        assert all(found[name].startswith("it is not shown") for name in failed(found)), found
        refused |= failed(found)
    assert refused == assembly.kernels | CONVERSIONS


def test_random_inputs_miss_such_a_carry(tmp_path):
    assembly = Assembly(tmp_path, "adx")
    code = assembly.assembled(tmp_path, assembly.with_rare_losses(0).replace(" hidden ", " "))
    run("cc", "-shared", code, "-o", tmp_path / "faulty.so")
    kernel = ctypes.CDLL(tmp_path / "faulty.so")[assembly.prefix + "add"]
    p = int(vectors(CURVE)["p"])

    def adds_rightly(a, b):
        out = ctypes.create_string_buffer(32)
        kernel(out, a.to_bytes(32, "little"), b.to_bytes(32, "little"))
        return int.from_bytes(out.raw, "little") == (a + b) % p

    rng = random.Random(1)
    assert all(adds_rightly(rng.randrange(p), rng.randrange(p)) for _ in range(10_000))
    assert not adds_rightly(2**128 - 1, 1)


def test_a_wrong_sign_in_each_kernel(tmp_path, assembly):
    """Sums become differences, and differences sums."""
    opposite = {"add": "sub", "adc": "sbb" if assembly.is_adx else "sbc"}
    opposite |= {new: old for old, new in opposite.items()}
    text = re.sub(
        r"(?m)^    (add|adc|sub|sbb|sbc)(?= r(?!sp)|s x)",
        lambda match: "    " + opposite[match[1]],
        assembly.text,
    )
    with_adcx_alone = {"scale_wide", "fp2_turn"} if assembly.is_adx else set()
    found = assembly.verdicts(tmp_path, text)
    assert failed(found) >= assembly.kernels - with_adcx_alone


USERS_OF_CONSTANTS = {
    "minus_inverse": {"reduce", "fp2_reduce", "multiply_loosely", "square_loosely"} | CONVERSIONS,
    "bias": {"reduce", "fp2_reduce"} | CONVERSIONS,
    "jumps": {"reduce", "fp2_reduce"} | CONVERSIONS,
    "folds": {"multiply_loosely", "square_loosely"},
    ".Lp": {"add", "sub", "reduce", "fp2_add", "fp2_sub", "fp2_reduce", "fp2_sqr"} | CONVERSIONS,
}


def test_a_wrong_bit_in_each_constant(tmp_path_factory, assembly):
    labels = [label for label in USERS_OF_CONSTANTS if f"\n{label}: " in assembly.text]
    assert len(labels) == (4 if assembly.is_adx else 1)
    for label in labels:
        last = re.search(rf"(?m)^{re.escape(label)}: .*(0x\w+)$", assembly.text)
        text = replaced(assembly.text, last[0], last[0].replace(last[1], hex(int(last[1], 0) ^ 2)))
        found = assembly.verdicts(tmp_path_factory.mktemp("constant"), text)
        assert set(found) == IN_EVERY_BACKEND | assembly.kernels
        assert failed(found) == USERS_OF_CONSTANTS[label], label


def test_kernels_that_cannot_be_judged(tmp_path, assembly):
    def with_start(text, kernel, *lines):
        label = f"\n{assembly.prefix}{kernel}:"
        return replaced(text, label, "\n".join([label, *lines]))

    faults = {
        "add": ("no rule covers", "popcnt rax, rax", "rbit x9, x9"),
        "sub": ("it writes outside its result", "mov [rsi], rax", "str x9, [x1]"),
        "add_wide": ("it reads outside its operands", "mov rax, [rsi+72]", "ldr x9, [x1, #72]"),
        "sub_wide": ("it changes a register of its caller", "not r15", "mvn x28, x28"),
        "fp2_add": (
            "a branch depends on the inputs",
            "cmp qword [rsi], 7\njz $+2",
            "ldr x9, [x1]; cbz x9, .+4",
        ),
    }
    text = assembly.text.replace(f"{assembly.prefix}fp2_turn", f"{assembly.prefix}fp2_spin")
    for kernel, (_, for_adx, for_arm) in faults.items():
        text = with_start(text, kernel, for_adx if assembly.is_adx else for_arm)
    reasons = {kernel: reason for kernel, (reason, *_) in faults.items()}
    reasons |= {"fp2_turn": "the library lacks", "fp2_spin": "this kernel has no contract"}
    found = assembly.verdicts(tmp_path, text)
    assert failed(found) == set(reasons)
    assert all(found[name].startswith(reason) for name, reason in reasons.items()), found


def test_the_kernels_alone_have_a_summary():
    library = BUILDS["x86_64"] / "libdodeca.a"
    output = run(PROVER, "--backend", f"{CURVE}/mont-portable", "--step", "value of mul", library)
    assert output.stdout.endswith(" proved: 1 steps, no doubles\n")
