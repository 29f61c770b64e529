"""The subjects of worker.py on bls12_381 that begin with bytes: signatures and point evaluations.

Each call gets a new input, so that no branch predictor has learnt it for variable-time code.
"""

from collections.abc import Iterator
from functools import cache, partial
from hashlib import sha256
from importlib import import_module
from importlib.util import find_spec
from itertools import cycle, starmap
from pathlib import Path

from points import INPUTS, Scalars, Subject

import dodeca
from dodeca import eth
from dodeca.bls import Scheme

BATCH = 64
TAU_G1 = bytes.fromhex(
    "ad3eb50121139aa34db1d545093ac9374ab7bca2c0f3bf28"
    "e27c8dcd8fc7cb42d25926fc0c97b336e9f0fb35e5a04c81"
)
"""Of the mainnet's set-up."""


def signatures(c: dodeca.Curve) -> Iterator[Subject]:
    """With keys in G1, as Ethereum has them. No two claims share a key or a message."""
    scheme, secrets = Scheme("pop", curve=c), Scalars(c).fresh(INPUTS)
    signed = [(x, sha256(x.to_bytes(32)).digest()) for x in secrets]
    claims = [(scheme.public_key(x), message, scheme.sign(x, message)) for x, message in signed]
    batches = [claims[k : k + BATCH] for k in range(0, INPUTS, BATCH)]
    assert scheme.verify(*claims[0]) and all(scheme.verify_many(batches[0]))
    yield "BLS signing", partial(next, starmap(scheme.sign, cycle(signed))), 1
    yield "BLS verifying", partial(next, starmap(scheme.verify, cycle(claims))), 1
    many = map(scheme.verify_many, cycle(batches))
    yield f"BLS verify_many, each of {BATCH}", partial(next, many), BATCH


@cache
def openings(c: dodeca.Curve) -> list[tuple[bytes, bytes, bytes, bytes]]:
    """The commitment, z, y and the proof, for polynomials a + bX. Any other costs the same."""
    tau, numbers = c.decode_g1(TAU_G1, "zcash"), Scalars(c).fresh(3 * INPUTS)
    return [
        (
            (c.g1 * a + tau * b).to_bytes(True, "zcash"),
            z.to_bytes(32),
            ((a + b * z) % c.order).to_bytes(32),
            (c.g1 * b).to_bytes(True, "zcash"),
        )
        for a, b, z in zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)
    ]


def point_evaluation(c: dodeca.Curve) -> Iterator[Subject]:
    calls = [
        b"\1" + sha256(commitment).digest()[1:] + z + y + commitment + proof
        for commitment, z, y, proof in openings(c)
    ]
    outputs = map(partial(eth.precompile_vartime, 0x0A), cycle(calls))
    yield "point evaluation", partial(next, outputs), 1


def of_c_kzg(c: dodeca.Curve) -> Iterator[Subject]:
    """It computes with blst. py-evm brings its Python package and the set-up, where it installs."""
    if find_spec("eth"):
        ckzg, folder = import_module("ckzg"), Path(import_module("eth").__path__[0])
        setup = ckzg.load_trusted_setup(str(folder / "_utils/kzg_trusted_setup.txt"), 0)
        verdicts = (ckzg.verify_kzg_proof(*parts, setup) for parts in cycle(openings(c)))
        assert next(verdicts)
        yield "point evaluation", partial(next, verdicts), 1
