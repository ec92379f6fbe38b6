"""Small packers for Shrink and Implode, which no library writes."""

import struct
import zlib
from collections.abc import Iterable

from basic.dos.archives import pkzip1

Fields = Iterable[tuple[int, int]]


def to_bytes(fields: Fields) -> bytes:
    """Each field is a value and its width in bits."""
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in fields)
    return int(bits[::-1], 2).to_bytes((len(bits) + 7) // 8, "little")


def shrink(data: bytes) -> Fields:
    table: dict[tuple[int, int | None], int] = {}
    free, width, code = list(range(8191, 256, -1)), 9, data[0]
    for byte in [*data[1:], None]:
        if (code, byte) in table:
            code = table[code, byte]
            continue
        while code >> width:
            yield from [(256, width), (1, width)]
            width += 1
        yield code, width
        if not free:
            yield from [(256, width), (2, width)]
            parents = {parent for parent, _ in table}
            free = sorted(set(table.values()) - parents, reverse=True)
            table = {key: entry for key, entry in table.items() if entry in parents}
        table[code, byte], code = free.pop(), byte or 0


def implode(data: bytes, flags: int) -> Fields:
    """In each tree, value 0 has a short code, and the last two have long ones."""

    def coded(value: int, width: int) -> tuple[int, int]:
        if value == 0:
            code, width = (1 << width - 1) - 1, width - 1
        elif value < (1 << width) - 2:
            code = (1 << width) - 2 - value
        else:
            code, width = (1 << width) - 1 - value, width + 1
        return int(f"{code:0{width}b}"[::-1], 2), width

    for width in [8, 6, 6] if flags & 4 else [6, 6]:
        runs = [
            (width - 1, 1),
            *[(width, 16)] * ((1 << width - 4) - 1),
            (width, 13),
            (width + 1, 2),
        ]
        yield len(runs) - 1, 8
        yield from ((count - 1 << 4 | bits - 1, 8) for bits, count in runs)
    low, shortest = 7 if flags & 2 else 6, 3 if flags & 4 else 2
    data, at = bytes(8192) + data, 8192
    while at < len(data):
        for length in (shortest + 63 + 255, shortest + 63, 9, shortest):
            start = data.rfind(data[at : at + length], at - (64 << low), at + length - 1)
            if start >= 0 and at + length <= len(data):
                upper, lower = divmod(at - start - 1, 1 << low)
                yield from [(0, 1), (lower, low), coded(upper, 6)]
                yield coded(min(length - shortest, 63), 6)
                if length - shortest >= 63:
                    yield length - shortest - 63, 8
                at += length
                break
        else:
            yield from [(1, 1), coded(data[at], 8) if flags & 4 else (data[at], 8)]
            at += 1


def zip_of(packed: bytes, data: bytes, method: int, flags: int = 0) -> bytes:
    facts = struct.pack(
        "<5H3I2H", 10, flags, method, 0, 33, zlib.crc32(data), len(packed), len(data), 5, 0
    )
    local = b"PK\3\4" + facts + b"G.BAS" + packed
    central = b"PK\1\2\x0a\0" + facts + bytes(14) + b"G.BAS"
    return (
        local
        + central
        + struct.pack("<4s4H2IH", b"PK\5\6", 0, 0, 1, 1, len(central), len(local), 0)
    )


def pack(data: bytes, method: int, flags: int) -> bytes:
    return to_bytes(shrink(data) if method == pkzip1.SHRINK else implode(data, flags))
