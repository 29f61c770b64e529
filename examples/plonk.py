"""Verifies a PLONK proof of snarkjs 0.7, with two sums of multiples and two pairings.

    python plonk.py verification_key.json public.json proof.json

The protocol is that of Gabizon, Williamson and Ciobotaru, ePrint 2019/953. Its challenges come from
Keccak-256, for which this needs `pip install pycryptodome`.
"""

import sys
from typing import Any

from Crypto.Hash import keccak

import dodeca
from dodeca import G1
from dodeca.groth16 import read_json

curve = dodeca.Curve("alt_bn128")
r = curve.order


def point(xyz: list[str]) -> G1:
    x, y, z = map(int, xyz)
    return curve.g1_from(x, y) if z else curve.g1_identity


def scalar(text: str) -> int:
    if not 0 <= int(text) < r:
        raise dodeca.InvalidInput(f"{text} is not below the group order")
    return int(text)


def challenge(*transcript: G1 | int) -> int:
    data = b"".join(x.to_bytes(32) if isinstance(x, int) else bytes(x) for x in transcript)
    return int.from_bytes(keccak.new(data=data, digest_bits=256).digest()) % r


def verify(key: dict[str, Any], public: list[str], proof: dict[str, Any]) -> bool:
    circuit = [point(key[name]) for name in ("Qm", "Ql", "Qr", "Qo", "Qc", "S1", "S2", "S3")]
    wires = [point(proof[name]) for name in "ABC"]
    quotient = [point(proof[name]) for name in ("T1", "T2", "T3")]
    z, w_xi, w_shifted = (point(proof[name]) for name in ("Z", "Wxi", "Wxiw"))
    opened = [scalar(proof[f"eval_{name}"]) for name in ("a", "b", "c", "s1", "s2", "zw")]
    a, b, c, s1, s2, z_shifted = opened
    inputs = list(map(scalar, public))
    if len(inputs) != key["nPublic"]:
        raise dodeca.InvalidInput(f"the key takes {key['nPublic']} inputs, not {len(inputs)}")

    beta = challenge(*circuit, *inputs, *wires)
    gamma = challenge(beta)
    alpha = challenge(beta, gamma, z)
    xi = challenge(alpha, *quotient)
    v = challenge(xi, *opened)
    u = challenge(w_xi, w_shifted)

    # The vanishing and Lagrange polynomials of the domain 1, ω, …, ωⁿ⁻¹, at ξ.
    n, omega, k1, k2 = 2 ** key["power"], int(key["w"]), int(key["k1"]), int(key["k2"])
    xi_n = pow(xi, n, r)
    roots = [pow(omega, k, r) for k in range(max(1, len(inputs)))]
    lagrange = [root * (xi_n - 1) * pow(n * (xi - root), -1, r) for root in roots]

    # The gates, the permutation and its first row, made linear in the commitments.
    identity = (a + beta * xi + gamma) * (b + beta * k1 * xi + gamma) * (c + beta * k2 * xi + gamma)
    permuted = alpha * z_shifted * (a + beta * s1 + gamma) * (b + beta * s2 + gamma)
    first_row = alpha**2 * lagrange[0]
    at_inputs = sum(x * value for x, value in zip(inputs, lagrange, strict=False))
    constant = at_inputs + first_row + permuted * (c + gamma)
    claimed = sum(v**k * value for k, value in enumerate(opened[:5], 1)) + u * z_shifted
    terms = [
        *zip(circuit, [a * b, a, b, c, 1, v**4, v**5, -permuted * beta], strict=True),
        *zip(wires, [v, v**2, v**3], strict=True),
        *((t, (1 - xi_n) * xi_n**k) for k, t in enumerate(quotient)),
        (z, alpha * identity + first_row + u),
        (curve.g1, -constant - claimed),
        (w_xi, xi),
        (w_shifted, u * xi * omega),
    ]

    # One check of KZG's for the openings at ξ and at ξω.
    left = curve.multi_mul([w_xi, w_shifted], [1, u])
    right = curve.multi_mul([p for p, _ in terms], [k for _, k in terms])
    tau = curve.g2_from(map(int, key["X_2"][0]), map(int, key["X_2"][1]))
    return curve.pairing_check([-left, right], [tau, curve.g2])


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    is_valid = verify(*map(read_json, sys.argv[1:]))
    print("valid" if is_valid else "invalid")
    sys.exit(not is_valid)
