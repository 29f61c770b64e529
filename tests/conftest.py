import pytest
from hypothesis import HealthCheck, settings

import dodeca
from support import ENTRIES

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=12,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", params=ENTRIES, ids="-".join)
def curve(request):
    """Each curve, on each backend that runs here."""
    return dodeca.Curve(*request.param)
