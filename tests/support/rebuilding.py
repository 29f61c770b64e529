"""Builds a program again, from a copy of the sources that has faults planted in it."""

import re
import shutil
from pathlib import Path

from support import CHECKER, ROOT, run


def plant(copy, name, old, new):
    """Replaces the one `old` in a file of src/, or in a generated one of curves/."""
    if not (copy / "src").exists():
        shutil.copytree(ROOT / "src", copy / "src")
        shutil.copytree(CHECKER.parent / "generated/curves", copy / "curves")
    text = (copy / name).read_text()
    assert text.count(old) == 1, (name, old)
    (copy / name).write_text(text.replace(old, new))


def rebuilt(build, program, copy, entries):
    """The program, with those of its entries compiled from the copy."""

    def command_for(output):
        return run("ninja", "-C", build, "-t", "commands", "-s", output).stdout

    result = copy / Path(program).name
    link = command_for(program).replace(f"-o {program}", f"-o {result}")
    script = ""
    for entry in entries:
        name = re.sub("[/-]", "_", entry)
        (old,) = (word for word in link.split() if f"_{name}.dir/" in word)
        new = f"{result}-{name}.o"
        sources = f"-I{copy}/src -I{copy} -fdebug-prefix-map={copy}={ROOT} "
        command = command_for(old).replace(f"-I{ROOT}/src ", sources).replace(old, new)
        script += command.replace(" -c ", " -O0 -DDODECA_NO_HINTS -c ")  # It compiles far sooner.
        # Objects share a curve's constants, and the linker keeps the first that it meets.
        first = next(word for word in link.split() if word.endswith(".o"))
        link = link.replace(first, f"{new} {first}", 1).replace(old, "")
    run("sh", "-ec", script + link, cwd=build)
    return result
