"""The times that dodeca's default backends aim for, in G and through Python.

A CPU is wide if it runs AVX-512 at full width, as Intel's servers and Zen 5 do, and else narrow.
"""

TARGETS: dict[tuple[str, str], tuple[float, float | None]] = {
    ("alt_bn128", "G1 multiplication"): (0.08, None),
    ("alt_bn128", "G1 MSM, each of 128"): (0.021, None),
    ("alt_bn128", "G1 MSM, each of 65,536"): (0.011, 0.014),
    ("alt_bn128", "hash to G1"): (0.055, 0.06),
    ("bls12_381", "pairing"): (0.45, 0.8),
    ("bls12_381", "check of 4"): (0.85, 1.6),
    ("bls12_381", "G1 multiplication"): (0.11, 0.17),
    ("bls12_381", "G2 multiplication"): (0.18, 0.32),
    ("bls12_381", "G1 decompression"): (0.11, 0.14),
    ("bls12_381", "G2 decompression"): (0.15, 0.2),
    ("bls12_381", "G1 MSM, each of 128"): (0.034, 0.058),
    ("bls12_381", "G1 MSM, each of 65,536"): (0.017, 0.025),
    ("bls12_381", "hash to G2"): (0.32, 0.42),
    ("bls12_381", "BLS verifying"): (1.15, 1.8),
    ("bls12_381", "BLS verify_many, each of 64"): (0.75, 1.15),
    ("bls12_381", "BLS signing"): (0.55, 0.8),
    ("bls12_381", "point evaluation"): (0.9, 1.45),
}
"""For a curve and an operation: on a wide CPU, and on a narrow one if there is a target."""

IN_C: dict[tuple[str, str], tuple[float, float | None]] = {
    ("alt_bn128", "Groth16, one input"): (0.45, 0.8),
    ("alt_bn128", "Groth16, ten inputs"): (0.6, 1.0),
    ("alt_bn128", "Groth16, each of 200"): (0.2, 0.36),
}
"""The same from C. Python, from parsed JSON, may add 0.08 to these."""

TARGETS |= {
    name: (round(wide + 0.08, 2), narrow and round(narrow + 0.08, 2))
    for name, (wide, narrow) in IN_C.items()
}


def shown(library: str, curve: str, operation: str) -> str:
    targets = {"dodeca": TARGETS, "dodeca in C": IN_C}.get(library, {}).get((curve, operation), ())
    return " / ".join(str(target or "-") for target in targets)
