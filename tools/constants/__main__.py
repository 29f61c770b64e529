"""Writes the header of one curve."""

import argparse
from pathlib import Path

from .curve import load
from .header import header


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools.constants", description=__doc__)
    parser.add_argument("curves", type=Path, help="a file like src/base/curves.toml")
    parser.add_argument("name")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    args.output.write_text(header(load(args.name, args.curves)), encoding="utf-8")


main()
