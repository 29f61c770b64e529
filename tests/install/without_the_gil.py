"""What as_users.py runs on free-threaded Python: threads that share objects and a list."""

import sys
from concurrent.futures import ThreadPoolExecutor

import dodeca

assert not sys._is_gil_enabled()

c = dodeca.Curve("alt_bn128")
p, q, prepared = c.g1, c.g2, c.g2.prepare()
e = c.pair(p, q)
shared = [p] * 20


def work(k):
    """The list always holds twenty equal points, but each call frees the old ones."""
    shared[:] = [p * 1 for _ in range(20)]
    assert c.pair_product(shared, [q, prepared] * 10) == e**20
    assert c.multi_mul(shared, [k] * 20) == p * (20 * k)
    assert c.pair_batch([p * k] * 3, [q] * 3, threads=2) == [e**k] * 3
    return bytes(c.hash_to_g1(bytes([k]), b"tag")), dodeca.eth.ecadd(bytes(p * k) + bytes(p))


with ThreadPoolExecutor(8) as pool:
    assert list(pool.map(work, range(24))) == [work(k) for k in range(24)]
assert not sys._is_gil_enabled()
