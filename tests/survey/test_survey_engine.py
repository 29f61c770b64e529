"""The generic optimal ate pairing against the engine's, byte for byte."""

import json
from functools import cache
from pathlib import Path

import pytest
from flint import fmpz_poly

import dodeca
from dodeca import survey
from dodeca.survey.catalogue import BN
from dodeca.survey.parameters import Parameters

VECTORS = Path(__file__).parents[1] / "vectors"


class Bridge:
    """An engine curve as a survey curve, and the change of basis between them.

    The engine has Fp12 = Fp2[w]/(w⁶ − ξ) with ξ = c + d·i. So i = (w⁶ − c)/d, and w is a root of
    (X⁶ − c)² − d²·i², which serves the survey as its field polynomial.
    """

    def __init__(self, name):
        self.vectors = v = json.loads((VECTORS / f"{name}.json").read_text())
        self.c, self.d = v["xi_real_imaginary"]
        self.size = v["field_bytes"]
        parameters = Parameters(
            name,
            security=0,
            family=BN,
            x0=int(v["u"]),
            a=0,
            b=int(v["b"]),
            modulus=(fmpz_poly([0, 1]) ** 6 - self.c) ** 2 - self.d**2 * v["i_squared"],
            r_cofactor=int(v["n"]) // int(v["r"]),
            exponent_divides_by_cofactor=True,
        )
        self.curve = survey.Curve(parameters)

    def integers(self, data):
        return [int.from_bytes(data[i : i + self.size]) for i in range(0, len(data), self.size)]

    def g1(self, data):
        return self.curve.g1_point(*self.integers(data))

    def g2(self, data):
        """The twist's (x, y) is (x·w², y·w³) on the curve."""
        x_im, x_re, y_im, y_re = self.integers(data)
        w = self.curve.field.extension.gen()
        i = (w**6 - self.c) / self.d
        x, y = (i * x_im + x_re) * w**2, (i * y_im + y_re) * w**3
        return self.curve.g2_point(x.to_list(), y.to_list())

    def gt_bytes(self, value):
        """a·wʲ + b·wʲ⁺⁶ = (a + bc + bd·i)·wʲ."""
        a = [int(coefficient) for coefficient in value.to_list()]
        return b"".join(
            (part % self.curve.p).to_bytes(self.size)
            for j in (5, 3, 1, 4, 2, 0)
            for part in (a[j + 6] * self.d, a[j] + a[j + 6] * self.c)
        )

    def pair(self, g1_bytes, g2_bytes, final="avanzi-mihailescu"):
        vector = (6 * self.curve.parameters.x0 + 2, 1, -1, 1)
        e = survey.Pairing(self.curve, "optimal-ate", vector=vector, final=final)
        return self.gt_bytes(e(self.g1(g1_bytes), self.g2(g2_bytes)))


bridge = cache(Bridge)


@pytest.mark.parametrize("name", [name for name in dodeca.curves() if "bn" in name])
def test_the_engine_gives_the_same_bytes(name, rng):
    engine, r = dodeca.Curve(name), bridge(name).curve.r
    for a, b in [(1, 1), (rng.randrange(1, r), rng.randrange(1, r))]:
        p, q = engine.g1 * a, engine.g2 * b
        assert bridge(name).pair(bytes(p), bytes(q)) == bytes(engine.pair(p, q))


@pytest.mark.parametrize("name", sorted(path.stem for path in VECTORS.glob("*bn*.json")))
def test_the_known_answers(name):
    case = bridge(name).vectors["pairings"][0]
    g1, g2, gt = (bytes.fromhex(case[key]) for key in ("g1", "g2", "gt"))
    for method in survey.FINAL_EXPONENTIATIONS:
        assert bridge(name).pair(g1, g2, method) == gt, method


def test_on_bn257_the_exponent_divides_by_n():
    c = bridge("bn257").curve
    assert c.divisor == c.order == 13 * 1429 * c.r
