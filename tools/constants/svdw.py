"""The constants of RFC 9380's Shallue-van de Woestijne map onto y² = x³ + b."""

from itertools import count

from .curve import Curve, Fp2


def two_adic(n: int) -> tuple[int, int]:
    """s and the odd q with n = 2^s·q."""
    s = (n & -n).bit_length() - 1
    return s, n >> s


def is_square(curve: Curve, x: Fp2, degree: int) -> bool:
    norm = x[0] if degree == 1 else x[0] ** 2 - curve.i_squared * x[1] ** 2
    return pow(norm, (curve.p - 1) // 2, curve.p) <= 1


def square_root(curve: Curve, x: Fp2) -> Fp2:
    """The root with sgn0 = 0, by Tonelli and Shanks in Fp2, where ξ is no square."""
    s, odd = two_adic(curve.p**2 - 1)
    root, error = curve.power(x, (odd + 1) // 2), curve.power(x, odd)
    step = curve.power(curve.xi, odd)
    for order in range(s, 1, -1):
        squared = curve.multiply(step, step)
        if curve.power(error, 2 ** (order - 2)) != (1, 0):
            root, error = curve.multiply(root, step), curve.multiply(error, squared)
        step = squared
    assert curve.multiply(root, root) == x
    return curve.multiply(root, (-1, 0)) if (root[0] or root[1]) % 2 else root


def svdw_constants(curve: Curve, degree: int) -> list[Fp2]:
    """Those of `Svdw` in src/base/parameters.hpp, with the Z of the RFC's Appendix H.1."""
    p = curve.p
    b = (curve.b, 0) if degree == 1 else curve.twist_b

    def g(x: int) -> Fp2:
        return (x**3 + b[0]) % p, b[1]

    for z in (sign * size for size in count(1) for sign in (1, -1)):
        radicand = curve.multiply(g(z), (-3 * z * z, 0))
        minus_half_z = -z * pow(2, -1, p) % p
        if (
            g(z) != (0, 0)
            and is_square(curve, radicand, degree)
            and (is_square(curve, g(z), degree) or is_square(curve, g(minus_half_z), degree))
        ):
            break
    ratio_factor = curve.multiply(g(z), (-4 * pow(3 * z * z, -1, p), 0))
    return [(z % p, 0), g(z), (minus_half_z, 0), square_root(curve, radicand), ratio_factor]
