"""The examples in the survey's documentation."""

import doctest
from pathlib import Path

from dodeca import survey

PAGE = Path(__file__).parents[2] / "docs" / "survey.md"


def test_the_examples_run():
    on_the_page = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    for results in (on_the_page, doctest.testmod(survey)):
        assert results.attempted > 0
        assert results.failed == 0
