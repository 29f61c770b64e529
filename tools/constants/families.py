"""The polynomials of each family of curves. src/family/ has the formulas that go with them.

A test is a polynomial in an endomorphism, lowest term first, that is zero on the subgroup.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Family:
    name: str
    """That of its struct in src/family/."""
    p: int
    points: int
    twist_points: int
    order: int
    """r, unless the curve states a cofactor."""
    loop_count: int
    closing_moves: tuple[str, ...]
    frobenius_test: tuple[int, ...]
    test_by_loop: tuple[int, ...]
    """All but its last term is where the Miller loop ends."""
    g1_eigenvalue: int | None
    """The cube root of 1 that the test of G1 takes, if it takes one."""
    mcl_exponent: int


def bn(u: int) -> Family:
    p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
    n = p - 6 * u**2
    return Family(
        name="Bn",
        p=p,
        points=n,
        twist_points=n * (2 * p - n),
        order=n,
        loop_count=6 * u + 2,
        closing_moves=("plus_pi_q", "minus_pi2_q"),
        frobenius_test=(u + 1, u, u, -2 * u),
        test_by_loop=(6 * u + 2, 1, -1, 1),
        g1_eigenvalue=None,
        mcl_exponent=2 * u * (6 * u**2 + 3 * u + 1),
    )


def bls12(u: int) -> Family:
    r = u**4 - u**2 + 1
    n = (u - 1) ** 2 * r // 3
    nine_cofactors = u**8 - 4 * u**7 + 5 * u**6 - 4 * u**4 + 6 * u**3 - 4 * u**2 - 4 * u + 13
    return Family(
        name="Bls12",
        p=n + u,
        points=n,
        twist_points=nine_cofactors // 9 * r,
        order=r,
        loop_count=u,
        closing_moves=(),
        frobenius_test=(u, -1),
        test_by_loop=(u, -1),
        g1_eigenvalue=-(u**2) % r,
        mcl_exponent=1,
    )


FAMILIES = {"bn": bn, "bls12": bls12}
