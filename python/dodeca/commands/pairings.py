"""`dodeca pair` and `dodeca check`."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import cycle, islice
from typing import TypeVar

import click

import dodeca
from dodeca import G1, G2, Curve, InvalidInput, _core
from dodeca._internal import formats
from dodeca._internal.files import label, parse_hex, read_text, within

from .verdict import announce, require_one_stdin

F = TypeVar("F", bound=Callable[..., object])

_MOST_PAIRS = 10_000
_MOST_LARGE_PAIRS = 1_000
"""On fields above 300 bits. Each limit keeps the checks of all points to a few seconds."""


def _named(context: click.Context, option: click.Parameter, name: str | None) -> str:
    if name is None:
        raise click.UsageError(
            f"Missing option '--curve': the curves are {', '.join(dodeca.curves())}."
        )
    return name


def _takes_points(command: F) -> F:
    for parameter in (
        click.argument("inputs", nargs=-1, required=True, metavar="POINTS..."),
        click.option(
            "--format",
            type=click.Choice(formats.FORMATS),
            default="dodeca",
            show_default=True,
            help="Whose bytes the points are in.",
        ),
        click.option("--backend", metavar="NAME", help="One that `dodeca info` lists."),
        click.option("--curve", "name", callback=_named, metavar="NAME", help="Required."),
    ):
        command = parameter(command)
    return command


@click.command()
@_takes_points
@click.option("--mcl", is_flag=True, help="Give the value that mcl, gnark and snarkjs compute.")
def pair(inputs: Sequence[str], name: str, backend: str | None, format: str, mcl: bool) -> None:
    """Print in hex the pairing of a point of G1 and a point of G2.

    Each of POINTS is hex, a file of hex, or - for standard input. Compressed points must stand
    apart, as arguments or words of their own.
    """
    curve = Curve(name, backend)
    ps, qs = _read_pairs(curve, inputs, format)
    if len(ps) != 1:
        raise InvalidInput(f"pair takes one pair of points, not {len(ps)}")
    value = curve.pair(ps[0], qs[0])
    click.echo(bytes(value.to_mcl() if mcl else value).hex())


@click.command()
@_takes_points
def check(inputs: Sequence[str], name: str, backend: str | None, format: str) -> int:
    """Test whether the product of the pairings of G1 G2 G1 G2 ... is 1.

    POINTS are as for `dodeca pair`. With --curve alt_bn128 they may be the call data of Ethereum's
    pairing contract. Prints "valid" and exits with 0, or prints "invalid" and exits with 1.
    """
    curve = Curve(name, backend)
    ps, qs = _read_pairs(curve, inputs, format)
    if not ps:
        raise InvalidInput("there are no pairs to check")
    return announce(curve.pairing_check(ps, qs))


def _read_pairs(curve: Curve, inputs: Sequence[str], format: str) -> tuple[list[G1], list[G2]]:
    require_one_stdin(inputs)
    data, digits = bytearray(), list[int]()
    most_bytes = _MOST_PAIRS * len(bytes(curve.g1) + bytes(curve.g2))
    for number, argument in enumerate(inputs, 1):
        text, source = _text_of(argument, number)
        with within(source):
            data += parse_hex(text)
        if len(data) > most_bytes:
            raise _too_many(curve)
        # Within most_bytes, this many words cannot all be points, not even compressed ones.
        words = islice(re.finditer(r"\S+", text), 4 * _MOST_PAIRS - len(digits))
        spans = (word.span() for word in words)
        digits += [end - start - 2 * text.startswith(("0x", "0X"), start) for start, end in spans]
    try:
        return _decode(curve, format, bytes(data), digits)
    except InvalidInput as error:
        raise InvalidInput(f"{error}{_hint(curve, format, bytes(data), digits)}") from None


def _most_pairs(curve: Curve) -> int:
    return _MOST_PAIRS if curve.field_modulus.bit_length() < 300 else _MOST_LARGE_PAIRS


def _too_many(curve: Curve) -> InvalidInput:
    return InvalidInput(
        f"there are more than {_most_pairs(curve):,} pairs, the limit on {curve.name}"
    )


def _text_of(argument: str, number: int) -> tuple[str, str]:
    """The hex that an argument stands for, and a name for it."""
    if not argument.strip():
        raise InvalidInput(f"argument {number} is empty")
    # A long argument with no dot or slash is taken for mistyped hex, not for a missing file.
    is_hex = re.fullmatch(r"\s*0[xX][^./]*|[0-9a-fA-F\s]+|[^./]{64,}", argument)
    if is_hex and not os.path.exists(argument):  # noqa: PTH110 (Path's fails on a long name)
        return argument, f"argument {number}"
    return read_text(argument), label(argument)


def _sizes(curve: Curve, format: str, total: int, digits: list[int]) -> list[int]:
    """The length of each point: that of each word if all are points, and uncompressed if not."""
    in_g1, in_g2 = (formats.sizes_of(g, curve._handle, format) for g in (_core.g1, _core.g2))

    def words_alternate(*choices: list[int]) -> bool:
        return len(digits) % 2 == 0 and all(
            count / 2 in sizes for count, sizes in zip(digits, cycle(choices))
        )

    if words_alternate(in_g1, in_g2):
        return [count // 2 for count in digits]
    if words_alternate(in_g2, in_g1):
        raise InvalidInput("the points are in the wrong order: G1 comes first, then G2")
    g1, g2 = in_g1[0], in_g2[0]
    if total % (g1 + g2):
        raise InvalidInput(
            f"the length, {total} bytes, is not that of whole pairs: on {curve.name} "
            f"a point of G1 takes {g1} bytes, and one of G2 {g2}"
        )
    return [g1, g2] * (total // (g1 + g2))


def _decode(curve: Curve, format: str, data: bytes, digits: list[int]) -> tuple[list[G1], list[G2]]:
    ps: list[G1] = []
    qs: list[G2] = []
    sizes = _sizes(curve, format, len(data), digits)
    if len(sizes) > 2 * _most_pairs(curve):
        raise _too_many(curve)
    # Infinity is a point of every curve, so without a cache each hint would check it all again.
    decode_g1, decode_g2 = cache(curve.decode_g1), cache(curve.decode_g2)
    start = 0
    for size in sizes:
        point, start = data[start : start + size], start + size
        try:
            if len(ps) == len(qs):
                ps.append(decode_g1(point, format))
            else:
                qs.append(decode_g2(point, format))
        except InvalidInput as error:
            raise InvalidInput(f"pair {len(qs) + 1}: {error}") from None
    return ps, qs


def _hint(curve: Curve, format: str, data: bytes, digits: list[int]) -> str:
    """Names other options under which all the points would be valid."""
    others = {f"--curve {name}": (name, format) for name in dodeca.curves() if name != curve.name}
    if format != "zcash" and "bls12_381" in dodeca.curves():
        move = "" if curve.name == "bls12_381" else "--curve bls12_381 "
        others[f"{move}--format zcash"] = "bls12_381", "zcash"
    for options, (name, other_format) in others.items():
        with suppress(ValueError):  # Also where that curve has no room for the format's flags.
            _decode(Curve(name), other_format, data, digits)
            return f"; the points are valid with {options}"
    return ""
