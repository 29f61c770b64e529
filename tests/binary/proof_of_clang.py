"""The proof holds for what Clang makes of the source, too."""

from binary.running import PROVER
from safety.builds import CLANG, Build, chosen_entries
from support import run


def test_each_backend():
    build = Build("plain", CLANG, chosen_entries())
    build.make("dodeca")
    output = run(PROVER, build.directory / "libdodeca.a").stdout
    assert output.count(" proved: ") == len(build.entries)
