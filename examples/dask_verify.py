"""Verifies many Groth16 proofs on a Dask cluster, each of whose workers has dodeca installed.

Run alone, it starts two workers on this machine. For a real cluster, call `verify_on` with
`Client("tcp://scheduler:8786")`. Needs `pip install "dask[distributed]"`.
"""

from collections.abc import Sequence
from typing import Any

from distributed import Client, LocalCluster

from dodeca.groth16 import Key


def verify_on(
    client: Client, key: Key, proofs: Sequence[tuple[Any, Any]], per_task: int = 1000
) -> list[bool]:
    """`key.verify_many(proofs)`, shared out. Each worker draws its own secret weights."""
    shared_key = client.scatter(key, broadcast=True, hash=False)
    parts = [tuple(proofs[k : k + per_task]) for k in range(0, len(proofs), per_task)]
    tasks = [
        client.submit(Key.verify_many, shared_key, part, pure=False)
        for part in (client.scatter(parts, hash=False) if parts else [])
    ]
    return [verdict for verdicts in client.gather(tasks) for verdict in verdicts]


if __name__ == "__main__":
    from toy_proofs import Setup

    setup = Setup(input_count=1)
    proofs = [setup.prove() for _ in range(300)]
    proofs[123] = (proofs[123][0], ["42"])
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster) as client,
    ):
        verdicts = verify_on(client, Key(setup.key), proofs, per_task=125)
    print(
        f"of {len(verdicts)} proofs, these are wrong:", [k for k, v in enumerate(verdicts) if not v]
    )
