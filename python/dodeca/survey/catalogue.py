"""The fourteen curves of Enge and Milan's Appendix A, with the data of their Tables 11 and 12."""

import re
from functools import cache

from flint import fmpq_poly, fmpz_poly

from dodeca import InvalidInput
from dodeca.survey.groups import Curve
from dodeca.survey.parameters import Family, Parameters, ScottSequence, cyclotomic

x = fmpq_poly([0, 1])  # the parameter of a family
X = fmpz_poly([0, 1])  # the generator of F_pᵏ


def _phi(n: int) -> fmpq_poly:
    return fmpq_poly(cyclotomic(n))


# fmt: off
K9 = Family(
    k=9,
    p=(x**8 - x**7 + x**6 - x**5 - 2*x**4 - x**3 + x**2 + 2*x + 1) / 3,
    r=_phi(18) / 3,
    t=-x**4 + x + 1,
    ate_vector=((x - 2)/3, (x + 1)/3, (x + 1)/3, -(x + 1)/3, -(x - 2)/3, -(x - 2)/3),
    twisted_vector=((x**3 + 1)/3, (2 - x**3)/3),
    scott=ScottSequence(1, (1, 2, 3)),
)
K11 = Family(
    k=11,
    p=(x**24 - x**23 + x**22 - x**13 + 4*x**12 - x**11 + x**2 - x + 1) / 3,
    r=_phi(66),
    t=x**12 + 1,
    ate_vector=(x**2, -x, 1),
    scott=ScottSequence(3, (1, 2, 3, 4, 5, 6)),
)
BN = Family(
    k=12,
    p=36*x**4 + 36*x**3 + 24*x**2 + 6*x + 1,
    r=36*x**4 + 36*x**3 + 18*x**2 + 6*x + 1,
    t=6*x**2 + 1,
    ate_vector=(6*x + 2, 1, -1, 1),
    twisted_vector=(2*x + 1, 6*x**2 + 2*x),
    scott=ScottSequence(1, (1, 2, 3, 6, 12, 18, 30, 36)),
)
K15 = Family(
    k=15,
    p=(x**12 - x**11 + x**10 - x**7 - 2*x**6 - x**5 + x**2 + 2*x + 1) / 3,
    r=_phi(30),
    t=-x**6 + x + 1,
    ate_vector=(1, 0, 0, 0, x),
    twisted_vector=(x**3 + x**2 - 1, x**4 + x**3 - x - 1),
    scott=ScottSequence(3, (1, 2, 3, 4, 5, 6)),
)
K16 = Family(
    k=16,
    p=(x**10 + 2*x**9 + 5*x**8 + 48*x**6 + 152*x**5 + 240*x**4 + 625*x**2 + 2398*x + 3125) / 980,
    r=x**8 + 48*x**4 + 625,
    t=(2*x**5 + 41*x + 35) / 35,
    ate_vector=((2*x - 15)/35, -(11*x - 30)/35, -(2*x - 1)/7, (x + 10)/35,
                (2*x + 5)/5, (8*x + 10)/35, (2*x + 6)/7, (17*x + 30)/35),
    twisted_vector=(49*x**4/625, 7 + 168*x**4/625),
    scott=ScottSequence(857500, (
        1, 2, 4, 6, 10, 11, 15, 20, 22, 25, 29, 30, 40, 50, 54, 55, 75, 100, 125, 145, 220, 250,
        272, 278, 300, 440, 585, 625, 875, 900, 950, 1025, 1100, 1172, 1226, 1280, 1372, 1390,
        1750, 1779, 2290, 2780, 2925, 3000, 3300, 4250, 4375, 4704, 4750, 4850, 5125, 9700,
        13000, 13250, 15000)),
)
K17 = Family(
    k=17,
    p=(x**38 + 2*x**36 + x**34 + x**4 - 2*x**2 + 1) / 4,
    r=_phi(68),
    t=-x**2 + 1,
    ate_vector=(x**2, 1),
    scott=ScottSequence(4, (1, 2, 3, 5)),
)
K18 = Family(
    k=18,
    p=(x**8 + 5*x**7 + 7*x**6 + 37*x**5 + 188*x**4 + 259*x**3 + 343*x**2 + 1763*x + 2401) / 21,
    r=(x**6 + 37*x**3 + 343) / 343,
    t=(x**4 + 16*x + 7) / 7,
    ate_vector=(1, 3*x/7, 3*x/7 + 1, 0, -2*x/7, -2*x/7 - 1),
    # Table 11 prints 18 for this 19, which gives no multiple of r.
    twisted_vector=(19*(x/7)**3 + 1, -(x/7)**3),
    # Table 12's row is for r(x) without its denominator.
    scott=ScottSequence(1029, scale=343, terms=(
        1, 2, 3, 4, 5, 7, 14, 15, 21, 25, 35, 49, 54, 61, 62, 70, 87, 98, 112, 131, 224, 245, 249,
        273, 319, 343, 350, 364, 434, 450, 504, 581, 609, 784, 931, 1057, 1407, 1715, 1911, 2842,
        4753, 4802, 6517)),
)
K19 = Family(
    k=19,
    p=(x**40 - x**39 + x**38 - x**21 - 2*x**20 - x**19 + x**2 + 2*x + 1) / 3,
    r=_phi(114),
    t=-x**20 + x + 1,
    ate_vector=(x**2, -x, 1),
    scott=ScottSequence(3, (1, 2, 3, 4)),
)
K24 = Family(
    k=24,
    p=(x**10 - 2*x**9 + x**8 - x**6 + 2*x**5 - x**4 + x**2 + x + 1) / 3,
    r=_phi(24),
    t=x + 1,
    # Both ate pairings are optimal already: these vectors give them back.
    ate_vector=(x, -1),
    twisted_vector=(x**4, -1),
    scott=ScottSequence(3, (1, 2, 3)),
)
K25 = Family(
    k=25,
    p=(x**52 - x**51 + x**50 - x**27 - 2*x**26 - x**25 + x**2 + 2*x + 1) / 3,
    r=_phi(150),
    t=-x**26 + x + 1,
    ate_vector=(x**2, -x, 1),
    scott=ScottSequence(3, (1, 2, 3)),
)
K26 = Family(
    k=26,
    p=(x**28 + x**27 + x**26 - x**15 + 2*x**14 - x**13 + x**2 - 2*x + 1) / 3,
    r=_phi(78),
    t=x**14 - x + 1,
    ate_vector=(x**2, x, 1),
    scott=ScottSequence(3, (1, 2, 3, 4)),
)
K27 = Family(
    k=27,
    p=(x**20 - x**19 + x**18 - x**11 - 2*x**10 - x**9 + x**2 + 2*x + 1) / 3,
    r=_phi(54) / 3,
    t=-x**10 + x + 1,
    ate_vector=(x, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1),
    twisted_vector=(x**9, 1),
    # Table 12's row is for r(x) without its denominator.
    scott=ScottSequence(3, (1, 2, 3), scale=3),
)

_X0_E12_2 = 29230032746618058364073696654325660393118650866996
_X0_E12_3 = int("934494328215398161047821996449179050138683228531035586851830703422221130029"
                "030240635045913079014")

PARAMETERS = {parameters.name: parameters for parameters in (
    #          name  security family x₀                     a   b   modulus
    Parameters("E9",    128, K9,  43980465324080,        0,  7, X**9 + 3),
    Parameters("E11",   128, K11, 11210,                 0,  4, X**11 + X + 11),
    Parameters("E12,1", 128, BN,  6917529027641094616,   0,  5, X**12 + 5),
    Parameters("E12,2", 192, BN,  _X0_E12_2,             0, 13, X**12 + 5),
    Parameters("E15",   192, K15, 271533021386417,       0, 13, X**15 + 13),
    Parameters("E16",   192, K16, 2251799888961585,      1,  0, X**16 + 2, 20641250),
    Parameters("E17",   192, K17, 12681,                13,  0, X**17 + 2, 12071636373225929),
    Parameters("E18",   192, K18, 48422703193491756920,  0, 19, X**18 + 19),
    Parameters("E19",   192, K19, 1274,                  0,  9, X**19 + X + 23),
    Parameters("E12,3", 256, BN,  _X0_E12_3,             0,  7, X**12 + 2),
    Parameters("E24",   256, K24, 18446744073709602433,  0,  1, X**24 + 19),
    Parameters("E25",   256, K25, 6995,                  0, 31, X**25 + X + 19),
    Parameters("E26",   256, K26, 2685463,               0, 12, X**26 + 4),
    Parameters("E27",   256, K27, 374298113,             0,  9, X**27 + 3),
)}
# fmt: on

#: The other field polynomial that Table 3 tries on E18.
E18_TRINOMIAL = X**18 + X + 6


def curves() -> list[str]:
    """The names of the fourteen curves, by rising security level."""
    return list(PARAMETERS)


def parameters_of(name: str) -> Parameters:
    """Look a curve up. Case is ignored, and E12,1 may be spelt E12_1, E12-1 or E12.1."""
    found = PARAMETERS.get(re.sub("[-_.]", ",", str(name).upper()))
    if found is None:
        raise InvalidInput(f"unknown curve {name!r}; the survey has {' '.join(PARAMETERS)}")
    return found


def curve(name: str) -> Curve:
    """The curve of this name, derived and checked on first use."""
    return _derive(parameters_of(name).name)


@cache
def _derive(name: str) -> Curve:
    return Curve(PARAMETERS[name])
