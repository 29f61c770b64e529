"""The proof holds for what Clang makes of the source, too."""

from binary.running import PROVER
from safety.builds import CLANG, Build, chosen_entries
from support import run


def test_each_backend():
    build = Build("plain", CLANG, chosen_entries())
    build.make("dodeca")
    one_each = {backend: f"{curve}/{backend}" for curve, backend in reversed(build.entries)}
    library = build.directory / "libdodeca.a"
    output = run(PROVER, "--backend", " ".join(one_each.values()), library).stdout
    assert output.count(" proved: ") == len(one_each)
