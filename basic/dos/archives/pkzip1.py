"""Shrink and Implode, the methods of PKZIP 1, after sections 5.1 and 5.3 of PKWARE's APPNOTE."""

import heapq
import zlib
from copy import copy
from zipfile import ZIP_STORED, BadZipFile, ZipFile, ZipInfo

SHRINK, IMPLODE = 1, 6

_ESCAPE, _WIDEN, _PRUNE, _WIDEST = 256, 1, 2, 13  # Shrink's codes, and their most bits
_LARGE_WINDOW, _CODED_LITERALS = 0x2, 0x4  # Implode's flags
_WINDOW, _LONG_MATCH = 8192, 63

_Tree = list[tuple[int, int]]  # a value and the width of its code, by the bits that come next


def read(archive: ZipFile, member: ZipInfo) -> bytes:
    """Stops at the size that `member` declares. Damage is a BadZipFile or an EOFError."""
    packed = copy(member)  # passed off as stored, so that zipfile hands it over as it is
    packed.compress_type, packed.file_size = ZIP_STORED, member.compress_size
    del packed.CRC
    with archive.open(packed) as file:
        bits = _Bits(file.read())
    if not member.file_size:
        data = b""
    elif member.compress_type == SHRINK:
        data = _unshrink(bits, member.file_size)
    else:
        data = _explode(bits, member.file_size, member.flag_bits)
    if zlib.crc32(data) != member.CRC:
        raise BadZipFile(f"Bad CRC-32 for file {member.filename!r}")
    return data


class _Bits:
    """Each byte is read from its lowest bit up."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def take(self, count: int) -> int:
        value = self._peek() & (1 << count) - 1
        self._skip(count)
        return value

    def decode(self, tree: _Tree) -> int:
        value, width = tree[self._peek() % len(tree)]
        self._skip(width)
        return value

    def _peek(self) -> int:
        """Sixteen bits or more."""
        byte, bit = divmod(self._at, 8)
        return int.from_bytes(self._data[byte : byte + 3], "little") >> bit

    def _skip(self, count: int) -> None:
        self._at += count
        if self._at > 8 * len(self._data):
            raise BadZipFile("a file in it is cut short")


def _unshrink(bits: _Bits, size: int) -> bytes:
    """LZW: each code adds an entry, which is the code before it plus its own first byte."""
    table: dict[int, tuple[int, int]] = {}  # by code: an earlier code, and the byte that follows
    free = list(range(_ESCAPE + 1, 1 << _WIDEST))  # a heap: the lowest is used first
    width = 9
    previous = bits.take(width)
    string = _spell(previous, table)
    output = bytearray(string)
    while len(output) < size:
        code = bits.take(width)
        if code != _ESCAPE:
            new = heapq.heappop(free) if free else None
            if new:  # `code` may be this very entry, and then starts as the last string did
                table[new] = previous, string[0]
            string = _spell(code, table)
            if new:
                table[new] = previous, string[0]
            output += string
            previous = code
        elif (order := bits.take(width)) == _WIDEN and width < _WIDEST:
            width += 1
        elif order == _PRUNE:
            for leaf in table.keys() - {earlier for earlier, _ in table.values()}:
                del table[leaf]
                heapq.heappush(free, leaf)
        else:
            raise BadZipFile("a shrunk file has an unknown code")
    return bytes(output[:size])


def _spell(code: int, table: dict[int, tuple[int, int]]) -> bytearray:
    backwards = bytearray()
    for _ in range(len(table) + 1):  # any further, and it is going round in a circle
        if code not in table:
            break
        code, byte = table[code]
        backwards.append(byte)
    if code >= _ESCAPE:
        raise BadZipFile("a shrunk file has an unknown code")
    backwards.append(code)
    return backwards[::-1]


def _explode(bits: _Bits, size: int, flags: int) -> bytes:
    """Single bytes, and matches that repeat what came a distance before."""
    literals = _tree(bits, 256) if flags & _CODED_LITERALS else None
    lengths, distances = _tree(bits, 64), _tree(bits, 64)
    low_bits, shortest = 7 if flags & _LARGE_WINDOW else 6, 3 if literals else 2
    output = bytearray(_WINDOW)  # before the start there are zeros
    while len(output) < _WINDOW + size:
        if bits.take(1):
            output.append(bits.decode(literals) if literals else bits.take(8))
            continue
        distance = bits.take(low_bits) + (bits.decode(distances) << low_bits) + 1
        length = bits.decode(lengths)
        length += shortest + (bits.take(8) if length == _LONG_MATCH else 0)
        start = len(output) - distance
        match = output[start : start + length]
        output += (match * (length // distance + 1))[:length]  # it may run into itself
    return bytes(output[_WINDOW : _WINDOW + size])


def _tree(bits: _Bits, values: int) -> _Tree:
    """A Shannon-Fano tree is stored as its codes' widths, in runs."""
    widths: list[int] = []
    for _ in range(bits.take(8) + 1):
        widths += [bits.take(4) + 1] * (bits.take(4) + 1)
    if len(widths) != values or sum(1 << 16 - width for width in widths) != 1 << 16:
        raise BadZipFile("an imploded file has a faulty tree")
    tree, code = [(0, 0)] * (1 << max(widths)), 0
    for width, value in sorted(zip(widths, range(values), strict=True), reverse=True):
        as_read = int(f"{code:016b}"[::-1], 2)
        tree[as_read :: 1 << width] = [(value, width)] * (len(tree) >> width)
        code += 1 << 16 - width
    return tree
