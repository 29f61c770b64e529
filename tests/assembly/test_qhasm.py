"""The translator: both outputs of every spelling, run on known values, and its error messages."""

import ctypes
import re
import sys

import pytest

import dodeca
from support import BUILD, ROOT, on_amd64, run
from tools.qhasm.cpp import to_cpp
from tools.qhasm.nasm import to_nasm
from tools.qhasm.parse import parse
from tools.qhasm.program import QhasmError

DECLARATIONS = """
int64 p
stack64 saved
reg128 r
int6464 s
stack128 slot
reg256 x
reg256 y
reg256 z
stack256 wide_slot
const128 pair = 0.5, -0x1p1
const128 sign = -0.0, 0.0
#: const256 four = 1, 10, 100, 1000
"""
INPUT = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0, 17.0, 19.0]

# r = (2, 3) and s = (5, 7); the result is r.
SSE2 = {
    "r = s": [5, 7],
    "slot = s\nr = slot": [5, 7],
    "p = input_1\nsaved = p\np = input_0\np = saved\nr = mem128[p + 8]": [3, 5],
    "r = pair": [0.5, -2],
    "float6464 r += s": [7, 10],
    "float6464 r -= s": [-3, -4],
    "float6464 r *= pair": [1, -6],
    "float6464   r*=*(int128*)(input_1+32) # spaces are free": [22, 39],
    "float6464 r[0] += s[0]": [7, 3],
    "float6464 r[0] -= s[0]": [-3, 3],
    "float6464 r[0] *= s[0]": [10, 3],
    "float6464 r[0] *= pair": [1, 3],
    "float6464 r[0] -= pair[0]": [1.5, 3],
    "r = *(int128 *)(input_1 + 32)": [11, 13],
    "*(int128 *)(input_0 + 0) = s\nr = mem128[input_0]": [5, 7],
    "r ^= sign": [-2, 3],
    "s = sign\nr ^= s": [-2, 3],
    "s = sign\ns = r\nr ^= s": [0, 0],
    "s = sign\ns = shuffle float64 of s and s by 0x1\nr ^= s": [2, -3],
    "r |= sign": [-2, 3],
    "r &= s": [2, 3],
    "r &= sign": [0, 0],
    "r = shuffle float64 of r and s by 0": [2, 5],
    "r = shuffle float64 of r and s by 1": [3, 5],
    "r = shuffle float64 of r and s by 2": [2, 7],
    "r = shuffle float64 of r and r by 1": [3, 2],
    "r = unpack low double of r and s": [2, 5],
    "r = unpack high double of r and s": [3, 7],
}
# x = (2, 3, 5, 7) and y = (11, 13, 17, 19); the result is x.
AVX = {
    "wide_slot = y\nx = wide_slot": [11, 13, 17, 19],
    "4x z = approx x + y\nx = z": [13, 16, 22, 26],
    "4x x = approx y - x": [9, 10, 12, 12],
    "4x x = approx x * four": [2, 30, 500, 7000],
    "4x x approx+= y * four": [13, 133, 1705, 19007],
    "4x x approx-= y * x": [-20, -36, -80, -126],
    "x = " + ",".join(["mem64[input_1+24]"] * 4): [7, 7, 7, 7],
    "x[0,1,2,3] = y[1,0,3,2]": [13, 11, 19, 17],
    "x[0,1,2,3] = y[0,0,3,2]": [11, 11, 19, 17],
    "x[0,1,2,3] = x[0,1],y[0,1]": [2, 3, 11, 13],
    "x[0,1,2,3] = y[2,3],x[0,1]": [17, 19, 2, 3],
}
SSE2_FRAME = "r = mem128[input_1 + 0]\ns = mem128[input_1 + 16]\n{}\nmem128[input_0] = r"
AVX_FRAME = "x = mem256[input_1]\ny = mem256[input_1 + 32]\n{}\nmem256[input_0] = x\nvzeroupper"
CASES = [(SSE2_FRAME.format(text), result) for text, result in SSE2.items()]
if "float-avx2" in dodeca.backends("bn256"):
    CASES += [(AVX_FRAME.format(text), result) for text, result in AVX.items()]

GLUE = """
#include "unit.hpp"
#include "simd_avx/backend.hpp"
using namespace dodeca;
struct Plain { static constexpr bool fused = false; };
using Translated = qhasm::unit::Translated<RegisterLanes<%s>>;
extern "C" { void (*functions[][2])(double*, const double*) = {%s}; }
"""


def translate(source, ok=True):
    outputs = ["--nasm", source.with_suffix(".asm"), "--cpp", source.with_suffix(".hpp")]
    return run(sys.executable, "-m", "tools.qhasm", source, *outputs, cwd=ROOT, ok=ok)


@on_amd64
def test_both_outputs_compute_what_the_statements_say(tmp_path):
    functions = [f"enter f{k}\n{body}\nreturn\n" for k, (body, _) in enumerate(CASES)]
    (tmp_path / "unit.q").write_text(DECLARATIONS + "".join(functions))
    translate(tmp_path / "unit.q")
    rows = [f"{{qhasm::unit::Assembled::f{k}, Translated::f{k}}}" for k in range(len(CASES))]
    has_avx = len(CASES) > len(SSE2)
    isa, flags = ("backends::float_avx2", ["-mavx2", "-mfma"]) if has_avx else ("Plain", [])
    (tmp_path / "glue.cpp").write_text(GLUE % (isa, ", ".join(rows)))
    run("nasm", "-f", "elf64", "-Werror", "unit.asm", cwd=tmp_path)
    flags += ["-std=c++20", "-shared", "-fPIC", "-Wl,--fatal-warnings", f"-I{ROOT / 'src'}"]
    run("c++", *flags, "glue.cpp", "unit.o", "-o", "unit.so", cwd=tmp_path)
    stack = [
        s for s in run("readelf", "-lW", tmp_path / "unit.so").stdout.split("\n") if "STACK" in s
    ]
    assert " RW " in stack[0]

    function = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_void_p)
    table = (function * 2 * len(CASES)).in_dll(ctypes.CDLL(str(tmp_path / "unit.so")), "functions")
    for (body, result), both in zip(CASES, table, strict=True):
        for compiled in both:
            out = (ctypes.c_double * len(result))()
            compiled(out, (ctypes.c_double * 8)(*INPUT))
            assert list(out) == result, body


def test_the_example_in_the_manual():
    source = re.search(r"```qhasm\n(.*?)```", (ROOT / "docs/qhasm.md").read_text(), re.S)[1]
    assembly = to_nasm(parse(source), "unit")
    assert re.findall(r"(\w.*)  ; line", assembly) == [
        "movaps xmm0, [rsi+0]",
        "shufpd xmm0, xmm0, 1",
        "mulsd xmm0, [constant_i_squared]",
        "movaps [rdi+0], xmm0",
    ]
    assert "constant_i_squared: dq 0xc01c000000000000, 0xc01c000000000000" in assembly


def test_inputs_arrive_in_the_order_of_their_declarations():
    source = "int64 p\nint64 q\nint6464 r\nenter f\ninput q\ninput p\n"
    program = parse(source + "r = *(int128 *)(p + 16)\n*(int128 *)(q + 0) = r\nleave")
    assert re.search(r"\[rsi\+16\].*\[rdi\+0\]", to_nasm(program, "unit"), re.S)
    assert re.search(r"load\(input_1 \+ 2\).*store\(input_0", to_cpp(program, "u", "u.q"), re.S)


def test_other_comments_declare_nothing():
    assert parse("# const128 c = 1, 2\n#: a remark\nint64 p #: const128 d = 1, 2").constants == {}


# The forms that qhasm's description of 2007 has, or that the assembly of dclxvi quotes. Here r is a
# vector, p a pointer, t a stack slot, and n any other word.
REAL_QHASM = r"""(int64|int6464|stack128|enter) n|input p|leave
    |r = (r|t|n|\*\(int128 \*\)\(p \+ n\))|(t|\*\(int128 \*\)\(p \+ n\)) = r|r \^= r
    |float6464 r [-+*]= (r|n|\*\(int128 \*\)\(p \+ n\))|float6464 r\[0\] [-+*]= (r\[0\]|n)
    |r = shuffle float64 of r and r by n|r = unpack (low|high) double of r and r"""


def foreign_lines(source):
    """Those that real qhasm would not read."""
    forms = re.sub(r"\n *", "", REAL_QHASM)
    keywords = {*re.findall(r"\w{2,}", forms), "[0]"}
    letters, foreign = {}, []
    for line in filter(None, (line.partition("#")[0].strip() for line in source.split("\n"))):
        form = re.sub(
            r"\[0\]|\w+",
            lambda m: m[0] if m[0] in keywords else letters.get(m[0], "n"),
            line,
        )
        if not re.fullmatch(forms, form):
            foreign.append(line)
        elif letter := {"int64 n": "p", "int6464 n": "r", "stack128 n": "t"}.get(form):
            letters[line.split()[1]] = letter
    return foreign


@pytest.mark.parametrize("path", sorted(BUILD.glob("generated/*.q")), ids=lambda path: path.stem)
def test_generated_kernels_keep_to_the_dialect_of_the_paper(path):
    assert foreign_lines(path.read_text()) == []


def test_our_own_spellings_are_not_that_dialect():
    ours = ["const128 c = 1, 2", "float6464 x[0] *= c[0]", "float6464 x += slot", "return"]
    assert foreign_lines("\n".join(["int6464 x", "stack128 slot", "x = c", *ours])) == ours


def holding(count):
    """A function in which `count` values are live at once."""
    lines = [f"reg128 v{k}" for k in range(count)] + ["enter f"]
    lines += [f"v{k} = mem128[input_0 + 0]" for k in range(count)]
    return "\n".join([*lines, *(f"mem128[input_0 + 0] = v{k}" for k in range(count)), "return"])


def test_sixteen_values_fit_and_the_next_names_its_line():
    assert "xmm15" in to_nasm(parse(holding(16)), "unit")
    with pytest.raises(QhasmError, match=r"too many live values.*'v16'") as error:
        to_nasm(parse(holding(17)), "unit")
    assert error.value.line == 17 + 1 + 17


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("reg128 r\nreg256 r", 2, "'r' is declared twice"),
        ("reg128 r = 1", 1, "only a constant has a value"),
        ("const128 c = 1", 1, "needs 2 numbers"),
        ("const128 c = 1, inf", 1, "'inf' is not a finite number"),
        ("const128 c = 1, two", 1, "'two' is not a finite number"),
        ("#: const128 c = 1", 1, "needs 2 numbers"),
        ("input p", 1, "'p' is not declared"),
        ("int6464 r\ninput r", 2, "'r' is not an int64"),
        ("int64 p\ninput p\ninput p", 3, "an input twice"),
        ("".join(f"int64 p{k}\ninput p{k}\n" for k in range(7)), 14, "more than 6 inputs"),
        ("int64 p\ninput p\nenter f\np = input_1\nleave", 4, "'input_1' is read before"),
        ("reg128 r\nenter f\nfloat6464 r[0] *= r", 3, "no instruction takes these types"),
        ("reg128 r\nr = r", 2, "outside a function"),
        ("return", 1, "outside a function"),
        ("\nenter f", 2, "'f' has no 'return'"),
        ("enter f\nenter g", 2, "'f' has no 'return'"),
        ("enter f\nreturn\nenter f", 3, "defined twice"),
        ("enter f\nr = mem128[input_0 + 0]", 2, "'r' is not declared"),
        ("reg128 r\nenter f\nfloat6464 r /= r", 3, "no instruction is spelt 'float6464 r /= r'"),
        ("reg128 r\nreg256 x\nenter f\nr = x", 4, "types: reg128 r, reg256 x"),
        ("stack128 a\nstack128 b\nenter f\na = b", 4, "no instruction takes these types"),
        ("reg128 r\nenter f\nr = mem128[r + 0]", 3, "no instruction takes these types"),
        ("reg128 r\nenter f\nr = mem128[input_0 + 4]", 3, "not a whole number of doubles"),
        ("reg128 r\nenter f\nfloat6464 r += r\nreturn", 3, "'r' is read before it is written"),
        ("reg128 r\nreg128 s\nenter f\nr = unpack low double of s and s", 4, "no instruction is"),
    ],
)
def test_error_messages(source, line, message):
    with pytest.raises(QhasmError, match=message) as error:
        parse(source)
    assert error.value.line == line


def test_the_command_names_file_and_line_and_writes_nothing(tmp_path):
    source = tmp_path / "bad.q"
    source.write_text(holding(17))
    result = translate(source, ok=False)
    assert result.returncode == 1
    assert result.stderr.startswith(f"{source}:35: too many live values")
    assert list(tmp_path.iterdir()) == [source]


def test_a_byte_order_mark_and_crlf_change_nothing(tmp_path):
    source = tmp_path / "unit.q"
    source.write_text("\ufeff" + holding(2), encoding="utf-8", newline="\r\n")
    translate(source)
    assert source.with_suffix(".asm").read_text() == to_nasm(parse(holding(2)), "unit")
