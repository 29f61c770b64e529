"""The C++ form of a curve's constants."""

from collections.abc import Iterable

from .curve import Curve, Fp2, cheapest_digits, cube_root, naf
from .residues import Bases, bases_of, too_small
from .ring import Ring, ring_of
from .splits import cube_roots_of_one, kills_only_g2, kills_only_gt, split
from .sswu import numerators, root_of_minus_norm, sswu_constants
from .svdw import svdw_constants, two_adic


def braces(items: Iterable[object]) -> str:
    return "{{" + ", ".join(map(str, items)) + "}}"


def member(kind: str, name: str, value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else value
    return f"static constexpr {kind} {name} = {text};"


def array(element: str, name: str, items: list[int] | list[str]) -> str:
    return member(f"std::array<{element}, {len(items)}>", name, braces(items))


def miller_moves(curve: Curve) -> list[str]:
    """Double and add along the size of the loop's count in signed binary, and then close."""
    of_digit = {0: ["twice"], 1: ["twice", "plus_q"], -1: ["twice", "minus_q"]}
    loop = [move for digit in naf(abs(curve.family.loop_count))[1:] for move in of_digit[digit]]
    return [*loop, *curve.family.closing_moves]


def ring_lines(ring: Ring) -> list[str]:
    plans = [f"{{{sum(1 << k for k in plan.carries):#x}, {plan.units}}}" for plan in ring.plans]
    return [
        member("std::int64_t", "v", ring.v),
        member("std::int64_t", "wide_slack", ring.wide_slack),
        member("int", "short_limit", min(1024, ring.slack)),
        member("int", "budget", ring.plans[-1].units),
        member("int", "karatsuba_budget", ring.karatsuba_budget),
        array("std::int64_t", "reduced", ring.reduced),
        array("std::int64_t", "unit", ring.unit),
        array("FoldPlan", "plans", plans),
        member("bool", "is_dense", ring.is_dense),
        array("std::array<int, 12>", "fold", [braces(row) for row in ring.fold_table.values()]),
        array("int", "top_carries", list(ring.top_carries)),
        array("int", "carries", list(ring.carries)),
        array("int", "short_carries", list(ring.short_carries)),
    ]


def matrix(name: str, rows: list[list[int]]) -> str:
    return array(f"std::array<std::int32_t, {len(rows[0])}>", name, [braces(row) for row in rows])


def struct(name: str, lines: list[str]) -> list[str]:
    return [f"struct {name} {{", *("    " + line for line in lines), "};"]


def reduction_lines(bases: Bases, budget: int) -> list[str]:
    return [
        member("int", "size", bases.size),
        member("int", "spare", bases.spare),
        member("int", "budget", budget),
        array("std::int32_t", "a", bases.a),
        array("std::int32_t", "b", bases.b),
        array("std::int32_t", "scales", bases.scales),
        array("std::int64_t", "reduced", bases.reduced),
        matrix("to_b", bases.to_b),
        array("double", "shares", [share.hex() for share in bases.shares]),
        matrix("to_a", bases.to_a),
    ]


class Writer:
    def __init__(self, curve: Curve) -> None:
        self.curve = curve
        self.limbs = (curve.p.bit_length() + 63) // 64

    def integer(self, x: int, more_limbs: int = 0) -> str:
        """In two's complement."""
        return braces(f"{x >> 64 * k & 2**64 - 1:#x}" for k in range(self.limbs + more_limbs))

    def fp(self, x: int) -> str:
        return braces([self.integer(x % self.curve.p)])

    def fp2(self, x: Fp2) -> str:
        return braces(map(self.integer, x))

    def split(self, name: str, eigenvalue: int, parts: int) -> str:
        found = split(self.curve.r, eigenvalue, parts, 64 * (self.limbs + 1))
        ratios = braces(self.integer(ratio, 1) for ratio in found.ratios)
        basis = braces(braces(map(self.integer, row)) for row in found.basis)
        return member(f"Split<{parts}, {self.limbs}>", name, f"{{{found.bits}, {ratios}, {basis}}}")

    def residue_lines(self, bases: Bases) -> list[str]:
        curve, p = self.curve, self.curve.p
        # Every constant that a formula of the tower, the groups or the Miller loop may ask for.
        in_fp2 = [curve.frobenius(n, k) for n in (1, 2, 3) for k in range(6)]
        in_fp2 += [curve.twist_b, curve.multiply((3, 0), curve.twist_b)]
        of_g1 = [curve.b, 3 * curve.b, cube_roots_of_one(curve)[0]] if any(curve.g1) else []
        constants = sorted({0, 1, *of_g1, *(part for x in in_fp2 for part in x)})
        return [
            *reduction_lines(bases, bases.budget),
            member("FpValue", "m_mod_p", self.fp(bases.m % p)),
            matrix("from_chunks", bases.from_chunks),
            matrix("from_words", bases.from_words),
            array("std::uint32_t", "word_inverses", [pow(m, -1, 2**32) for m in bases.moduli]),
            array("Integer", "to_integer", [self.integer(x) for x in bases.to_integer]),
            array("Integer", "constants", [self.integer(x) for x in constants]),
            matrix("constant_residues", [bases.element(x) for x in constants]),
        ]

    def pairing_lines(self) -> list[str]:
        curve, family, fp2 = self.curve, self.curve.family, self.fp2
        v = cube_root(curve.u)
        frobenius = [braces(fp2(curve.frobenius(n, k)) for k in range(6)) for n in (1, 2, 3)]
        # Untwisted, a point is (x·w², y·w³) on a D-type twist, and (x/w², y/w³) on an M-type.
        twist_frobenius = [
            braces(fp2(curve.frobenius(n, -k * curve.twist_sign)) for k in (2, 3)) for n in (1, 2)
        ]
        r_squared = pow(2, 128 * (self.limbs + 1), curve.p)
        return [
            f"using Parameters = {curve.name};",
            f"using Family = {family.name};",
            f"using Integer = Limbs<{self.limbs}>;",
            "using FpValue = std::array<Integer, 1>;",
            "using Fp2Value = std::array<Integer, 2>;",
            member("const char*", "name", f'"{curve.name}"'),
            member("int", "bits", curve.p.bit_length()),
            member("int", "order_bits", curve.r.bit_length()),
            member("Integer", "p", self.integer(curve.p)),
            member("Integer", "r", self.integer(curve.r)),
            member("Integer", "montgomery_r_squared", self.integer(r_squared)),
            member("int", "b", curve.b),
            member("int", "i_squared", curve.i_squared),
            member("int", "xi_re", curve.xi[0]),
            member("int", "xi_im", curve.xi[1]),
            member("bool", "twist_is_m_type", curve.twist_sign > 0),
            member("Fp2Value", "twist_b", fp2(curve.twist_b)),
            member("Fp2Value", "twist_three_b", fp2(curve.multiply((3, 0), curve.twist_b))),
            array("FpValue", "g1", [self.fp(x) for x in curve.g1]),
            array("Fp2Value", "g2", [fp2(x) for x in curve.g2]),
            array("std::array<Fp2Value, 6>", "frobenius", frobenius),
            array("std::array<Fp2Value, 2>", "twist_frobenius", twist_frobenius),
            member("bool", "u_is_negative", curve.u < 0),
            array("Move", "moves", [f"Move::{move}" for move in miller_moves(curve)]),
            array("std::int8_t", "u_root_digits", cheapest_digits(v or abs(curve.u))),
            member("int", "u_root_degree", 3 if v else 1),
            array("std::int8_t", "r_digits", naf(curve.r)),
            member("bool", "n_is_prime", family.points == curve.r),
            array("std::int8_t", "cofactor_digits", naf(curve.cofactor)),
            member("bool", "g2_has_short_test", kills_only_g2(curve, family.frobenius_test)),
            member("bool", "gt_has_short_test", kills_only_gt(curve, family.frobenius_test)),
            member("bool", "loop_tests_g2", kills_only_g2(curve, family.test_by_loop)),
            self.split("frobenius_split", curve.p % curve.r, 4),
        ]

    def map_to_curve(self, degree: int) -> str:
        curve, name = self.curve, f"g{degree}_map"
        kind = "FpValue" if degree == 1 else "Fp2Value"

        def elements(xs: Iterable[Fp2]) -> list[str]:
            return [braces(self.integer(part % curve.p) for part in x[:degree]) for x in xs]

        if not curve.isogenies:
            parts = elements(svdw_constants(curve, degree))
            return member(f"Svdw<{kind}>", name, f"{{{', '.join(parts)}}}")
        isogeny = curve.isogenies[degree - 1]
        parts = [
            *elements(sswu_constants(curve, isogeny)),
            self.fp(root_of_minus_norm(curve, isogeny.z, degree)),
            *(braces(elements(f)) for f in (isogeny.kernel, *numerators(curve, isogeny))),
        ]
        return member(f"Sswu<{kind}, {len(isogeny.kernel) - 1}>", name, f"{{{', '.join(parts)}}}")

    def point_lines(self) -> list[str]:
        curve, p = self.curve, self.curve.p
        beta, eigenvalue = cube_roots_of_one(curve)
        two_adicity, odd = two_adic(p - 1)
        return [
            member("FpValue", "cube_root_of_one", self.fp(beta)),
            self.split("g1_split", eigenvalue, 2),
            member("int", "two_adicity", two_adicity),
            member("Integer", "half_odd_part", self.integer(odd // 2)),
            member("FpValue", "root_of_unity", self.fp(pow(curve.i_squared, odd, p))),
            member("FpValue", "one_half", self.fp(pow(2, -1, p))),
            member("FpValue", "over_i_squared", self.fp(pow(curve.i_squared, -1, p))),
            self.map_to_curve(1),
            self.map_to_curve(2),
            member("Integer", "mcl_exponent", self.integer(curve.family.mcl_exponent % curve.r)),
        ]


def header(curve: Curve) -> str:
    """A struct with the members that src/base/parameters.hpp describes."""
    writer = Writer(curve)
    lines = writer.pairing_lines()
    if any(curve.g1):  # A candidate has no generators, and gets only the twist.
        lines += writer.point_lines()
    if ring := ring_of(curve):
        lines += struct("Ring", ring_lines(ring))
    bases = bases_of(curve)
    lines += struct("Residues", writer.residue_lines(bases))
    lines += struct("TooFewResidues", reduction_lines(too_small(bases), bases.budget))
    body = "\n".join("    " + line for line in lines)
    return (
        "// Generated by tools/constants from src/base/curves.toml.\n"
        "#pragma once\n\n"
        '#include "base/parameters.hpp"\n\n'
        "namespace dodeca::curves {\n\n"
        f"struct {curve.name} {{\n{body}\n}};\n\n"
        "}  // namespace dodeca::curves\n"
    )
