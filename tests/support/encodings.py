"""The bytes of a point in each format, as docs/formats.md describes them."""

from support.reference import Element, Point, Tower

FORMATS = ["gnark", "arkworks", "solana", "mcl", "zcash"]


def formats_of(t: Tower) -> list[str]:
    """Those for whose flags the field leaves room."""
    spare = 8 * t.size - t.p.bit_length()
    return [format for format in FORMATS if spare >= (3 if format == "zcash" else 2)]


def layout_of(t: Tower, format: str) -> str:
    return "zcash" if t.is_bls12 and format in ("gnark", "arkworks", "solana") else format


def place_of_flags(t: Tower, format: str) -> int:
    return -1 if layout_of(t, format) in ("arkworks", "mcl") else 0


def encode(t: Tower, field: str, *coordinates: Element) -> bytes:
    parts = [part for x in coordinates for part in x.coefficients(field)[::-1]]
    return b"".join(part.to_bytes(t.size) for part in parts)


def encode_point(t: Tower, field: str, point: Point | None) -> bytes:
    return encode(t, field, *(point or (t.zero, t.zero)))


def by_the_manual(t: Tower, ours: bytes, format: str, compressed: bool) -> bytes:
    """From our uncompressed bytes."""
    numbers, layout = t.numbers(ours), layout_of(t, format)
    x, y = numbers[: len(numbers) // 2], numbers[len(numbers) // 2 :]
    if layout == "dodeca":
        sign = next((2 + part % 2 for part in y[::-1] if part), 0)
        return bytes([sign]) + ours[: len(ours) // 2] if compressed else ours
    negative = y[-1] % 2 if layout == "mcl" else y > [-part % t.p for part in y]
    flags = 0x80 * negative if compressed or layout == "arkworks" else 0
    if layout == "gnark" and compressed:
        flags = (0x80 | flags >> 1) if any(y) else 0x40
    if layout == "arkworks" and not any(y):
        flags = 0x40
    if layout == "zcash":
        flags = 0x80 * compressed | 0x40 * (not any(y)) | flags >> 2
    little = layout in ("arkworks", "mcl")
    data = bytearray()
    for coordinate in [x] if compressed else [x, y]:
        for part in coordinate[::-1] if little else coordinate:
            data += part.to_bytes(t.size, "little" if little else "big")
    data[place_of_flags(t, format)] |= flags
    return bytes(data)
