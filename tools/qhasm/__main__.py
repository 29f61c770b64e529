"""Translates NAME.q into NASM source and a C++ header, which defines dodeca::qhasm::NAME."""

import argparse
import re
import sys
from pathlib import Path

from .cpp import to_cpp
from .nasm import to_nasm
from .parse import NAME, parse
from .program import QhasmError


def main() -> None:
    parser = argparse.ArgumentParser(prog="tools.qhasm", description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--nasm", type=Path, required=True, metavar="FILE")
    parser.add_argument("--cpp", type=Path, required=True, metavar="FILE")
    args = parser.parse_args()
    unit = args.source.stem
    if not re.fullmatch(NAME, unit):
        sys.exit(f"{args.source}: the file's name must be an identifier")
    try:
        program = parse(args.source.read_text(encoding="utf-8-sig"))
        assembly, header = to_nasm(program, unit), to_cpp(program, unit, str(args.source))
        args.nasm.write_text(assembly, encoding="utf-8")
        args.cpp.write_text(header, encoding="utf-8")
    except QhasmError as error:
        sys.exit(f"{args.source}:{error.line}: {error}")
    except UnicodeDecodeError:
        sys.exit(f"{args.source}: the file is not UTF-8")
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}")


main()
