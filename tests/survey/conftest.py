"""Which curves the survey's tests run on: a subset, or all fourteen if DODECA_SURVEY=all."""

import os
import random

import pytest

try:
    from dodeca import survey
except ModuleNotFoundError:
    if os.environ.get("DODECA_SURVEY") == "all":
        raise
    survey = None
    collect_ignore_glob = ["test_survey_*.py"]

# Twists of degree 3, 1, 6 and 4, odd and even k, a trinomial field, and a cofactor in r(x₀).
SUBSET = ["E9", "E11", "E12,1", "E16"]


def pytest_report_header():
    return None if survey else "survey tests left out: run pip install '.[survey]'"


def pytest_generate_tests(metafunc):
    scope = os.environ.get("DODECA_SURVEY") or "subset"
    if scope not in ("all", "subset"):
        raise pytest.UsageError(f"DODECA_SURVEY must be 'all' or 'subset', not {scope!r}")
    if "curve" in metafunc.fixturenames:
        names = survey.curves() if scope == "all" else SUBSET
        metafunc.parametrize("curve", names, indirect=True, scope="session")
    if "every_curve" in metafunc.fixturenames:
        metafunc.parametrize("every_curve", survey.curves(), indirect=True)


@pytest.fixture(scope="session")
def curve(request):
    return survey.curve(request.param)


@pytest.fixture
def every_curve(request):
    """For checks quick enough to run on all fourteen curves every time."""
    return survey.curve(request.param)


@pytest.fixture
def rng(request):
    """A generator seeded by the test's name."""
    return random.Random(request.node.name)


@pytest.fixture(scope="session")
def points(curve):
    """A random P in G1 and Q in G2, the same in every test."""
    scalars = random.Random(curve.name)
    return curve.g1 * scalars.randrange(1, curve.r), curve.g2 * scalars.randrange(1, curve.r)
