"""Wherever the survey takes an int, it takes anything with `__index__`."""

from dodeca import survey
from support import Index


def test_coordinates_scalars_and_vectors():
    c = survey.curve("E12,1")
    p, q = c.g1 * Index(5), c.g2
    assert p == c.g1 * 5 == c.g1_point(*(Index(int(x)) for x in p.point))
    assert q == c.g2_point(*([Index(int(k)) for k in x.to_list()] for x in q.point))
    assert c.frobenius(q.point, Index(2)) == c.frobenius(q.point, 2)
    vector = survey.Pairing(c, "optimal-ate").vector
    assert survey.Pairing(c, "optimal-ate", vector=[*map(Index, vector)]).vector == vector
