"""Pickles, docstrings and types."""

import importlib.metadata
import inspect
import pickle
import sys

import pytest

import dodeca
from dodeca import InvalidInput, groth16
from support import run


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_round_trips(curve, protocol):
    value = curve.pair(curve.g1, curve.g2)
    objects = [curve, curve.g1 * 3, curve.g1 * 0, curve.g2 * 5, value]
    *loaded, prepared = pickle.loads(pickle.dumps([*objects, curve.g2.prepare()], protocol))
    assert loaded == objects
    assert loaded[1].curve.backend == curve.backend
    assert curve.pair(curve.g1, prepared) == value


def test_a_default_backend_is_chosen_again():
    assert dodeca.Curve("bn256").backend.encode() not in pickle.dumps(dodeca.Curve("bn256").g1)


@pytest.mark.parametrize("name", ["bn256", "bls12_381"])
def test_a_damaged_member_is_refused(name):
    c = dodeca.Curve(name)
    for member in (c.g1, c.g2, c.pair(c.g1, c.g2)):
        good = bytes(member)
        with pytest.raises(InvalidInput):
            pickle.loads(pickle.dumps(member).replace(good, good[:-1] + bytes([good[-1] ^ 1])))


def test_a_key_is_checked_again(documents):
    data = pickle.dumps(groth16.Key(documents["key"]))
    assert pickle.loads(data).verify(documents["proof"], documents["public"])
    x = documents["key"]["IC"][1][0]
    with pytest.raises(InvalidInput, match=r"IC\[1\].*not on the curve"):
        pickle.loads(data.replace(x.encode(), str(int(x) ^ 1).encode()))


@pytest.mark.parametrize("module", [dodeca, dodeca.eth, groth16])
def test_every_public_name_has_a_docstring(module):
    for thing in (getattr(module, name) for name in module.__all__):
        assert thing.__doc__, thing
        if inspect.isclass(thing):
            for name, member in inspect.getmembers(thing):
                assert name.startswith("_") or name == "args" or member.__doc__, (thing, name)


def test_a_users_type_checker_sees_the_types(tmp_path):
    (tmp_path / "use.py").write_text(
        "import dodeca\n"
        "c = dodeca.Curve('bn256')\n"
        "ok: list[bool] = dodeca.groth16.Key({}).verify_many([])\n"
        "data: bytes = dodeca.eth.ecadd(bytes(2 * c.g1))\n"
        "c.pair(c.g1, c.g1)\n"
        "def curve_of(p: dodeca.G1) -> dodeca.Curve: return (-p).curve\n"
    )
    report = run(sys.executable, "-m", "mypy", "--strict", "use.py", cwd=tmp_path, ok=False).stdout
    assert 'use.py:5: error: Argument 2 to "pair"' in report and "Found 1 error" in report


def test_cmake_and_pip_agree_on_the_version():
    assert dodeca.__version__ == importlib.metadata.version("dodeca")
