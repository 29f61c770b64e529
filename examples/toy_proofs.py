"""Makes Groth16 keys and proofs to try things on, with no circuit and no prover.

Whoever knows the secrets of a set-up can make a proof for any public inputs. So these keys are
worthless, but a verifier cannot tell their proofs from real ones.

    python toy_proofs.py DIRECTORY    # writes verification_key.json, public.json and proof.json
"""

import json
import random
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import dodeca
from dodeca.groth16 import KeyPoints, Proof, snarkjs

curve = dodeca.Curve("alt_bn128")


class Setup:
    def __init__(self, input_count: int, seed: int = 0) -> None:
        self.random = random.Random(seed)
        self.alpha, self.beta, self.gamma, self.delta = self.scalars(4)
        self.ic = self.scalars(input_count + 1)
        in_g2 = [curve.g2 * secret for secret in (self.beta, self.gamma, self.delta)]
        ic = [curve.g1 * secret for secret in self.ic]
        self.key = snarkjs.write_key(
            KeyPoints(curve.g1 * self.alpha, in_g2[0], in_g2[1], in_g2[2], ic)
        )

    def scalars(self, count: int) -> list[int]:
        return [self.random.randrange(1, curve.order) for _ in range(count)]

    def prove(self, inputs: Sequence[int] | None = None) -> tuple[dict[str, Any], list[str]]:
        """(proof, public), by default for random inputs. Solves ab = αβ + γ·Σxᵢ·icᵢ + δc for c."""
        inputs = self.scalars(len(self.ic) - 1) if inputs is None else inputs
        a, b = self.scalars(2)
        total = sum(x * secret for x, secret in zip([1, *inputs], self.ic, strict=True))
        c = (a * b - self.alpha * self.beta - self.gamma * total) * pow(self.delta, -1, curve.order)
        proof = Proof(curve.g1 * a, curve.g2 * b, curve.g1 * c)
        return snarkjs.write_proof(proof), [str(x) for x in inputs]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    directory = Path(sys.argv[1])
    directory.mkdir(parents=True, exist_ok=True)
    setup = Setup(input_count=1)
    proof, public = setup.prove()
    for name, content in {"verification_key": setup.key, "public": public, "proof": proof}.items():
        (directory / f"{name}.json").write_text(json.dumps(content, indent=1) + "\n")
