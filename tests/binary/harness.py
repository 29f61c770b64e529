"""Builds the program in which a CPU runs the cases of instructions.py."""

from binary import instructions
from support import ROOT, run

HERE = ROOT / "tests" / "binary"


def build_harness(architecture, compiler, directory):
    listing = [(HERE / f"{architecture}.s").read_text()]
    for k, case in enumerate(getattr(instructions, architecture)()):
        name = f"case_{k}"
        listing += ["begin_case", f"{name}:", case, f".size {name}, . - {name}", "end_case"]
    (directory / "cases.s").write_text("\n".join(listing) + "\n")
    program = directory / "harness"
    run(compiler, "-static", "-O1", HERE / "harness.c", directory / "cases.s", "-o", program)
    return program
