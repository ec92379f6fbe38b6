"""Where values are kept: a cell for a simple variable, and a flat list for an array."""

import struct
from math import prod
from typing import Any, Protocol

from basic.language.values import convert
from basic.language.values.types import INTEGER, STRING, Type


class Slot(Protocol):
    """A variable or an array element, once it has been found."""

    value: Any
    pointer: int
    """Where in the heap a string's text is, unless it lies `Elsewhere`."""

    @property
    def type(self) -> Type: ...


class ValueCell:
    """`offset` is None until the variable takes up memory: reading it does not create it."""

    __slots__ = ("name", "offset", "pointer", "type", "value")

    def __init__(self, type_: Type, value: Any = None, name: str = "") -> None:
        self.type, self.name = type_, name
        self.value: Any = empty(type_) if value is None else value
        self.pointer = 0
        self.offset: int | None = None  # of the value, from the start of all variables


class Array:
    """It exists from the first mention of its name, and has `extents` once it is dimensioned.

    Closures hold its lists and the tables from `offsets`, so all are only changed in place.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self.type = Type(name[-1])
        self.values: list[Any] = []
        self.pointers: list[int] = []  # for strings: see Slot
        self.extents: tuple[int, ...] = ()
        self.start = 0  # of the values, from the start of all arrays
        self._offsets: dict[int, list[dict[float, int]]] = {}

    def offsets(self, rank: int) -> list[dict[float, int]]:
        """For each of `rank` subscripts, a table from its value to its share of the index.

        One look-up does the work of rounding, checking and scaling. Whatever is not in the
        table (a fraction, a bad subscript, the wrong rank, no DIM yet) is for `Arrays.index`.
        """
        return self._offsets.setdefault(rank, [{} for _ in range(rank)])

    def shape(self, extents: tuple[int, ...], base: int) -> None:
        for table in self.offsets(len(self.extents)):
            table.clear()
        self.extents = extents
        self.values[:] = [empty(self.type)] * (prod(extents) if extents else 0)
        self.pointers[:] = [0] * len(self.values) if self.type is STRING else ()
        stride = 1
        for table, extent in zip(self.offsets(len(extents)), extents, strict=True):
            table.update({base + step: step * stride for step in range(extent)})
            stride *= extent

    def header(self, extents: tuple[int, ...]) -> bytes:
        rest = 1 + 2 * len(extents) + prod(extents) * self.type.size
        words = [word.to_bytes(2, "little") for word in (rest & 0xFFFF, *reversed(extents))]
        return header(self.name) + words[0] + bytes([len(extents)]) + b"".join(words[1:])

    def size(self, extents: tuple[int, ...]) -> int:
        return len(self.header(extents)) + prod(extents) * self.type.size

    def read_bytes(self, first: int, count: int) -> bytes:
        """Up to `count` bytes of a numeric array, from element `first` on."""
        values = self.values[first : first + -(-count // self.type.size)]
        if self.type is INTEGER:  # as most pictures are, which PUT reads each time
            return struct.pack(f"<{len(values)}h", *values)[:count]
        return b"".join([convert.to_bytes(self.type, value) for value in values])[:count]

    def write_bytes(self, first: int, data: bytes) -> None:
        """The caller has checked that `data` fits."""
        size = self.type.size
        whole, part = divmod(len(data), size)
        if part:
            data += self.read_bytes(first + whole, size)[part:]
        self.values[first : first + len(data) // size] = [
            convert.from_bytes(self.type, data[at : at + size]) for at in range(0, len(data), size)
        ]


class ArrayElement:
    """One element, as a Slot. A FIELD can keep it for longer than its array lasts."""

    __slots__ = ("array", "index")

    def __init__(self, array: Array, index: int) -> None:
        self.array, self.index = array, index

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ArrayElement) and (self.array, self.index) == (
            other.array,
            other.index,
        )

    def __hash__(self) -> int:
        return hash((self.array, self.index))

    @property
    def type(self) -> Type:
        return self.array.type

    @property
    def value(self) -> Any:
        values = self.array.values
        return values[self.index] if self.index < len(values) else empty(self.type)

    @value.setter
    def value(self, value: Any) -> None:
        self.array.values[self.index] = value

    @property
    def pointer(self) -> int:
        return self.array.pointers[self.index]

    @pointer.setter
    def pointer(self, pointer: int) -> None:
        self.array.pointers[self.index] = pointer


def empty(type_: Type) -> Any:
    return b"" if type_ is STRING else 0


def header(name: str) -> bytes:
    """What lies in front of a value: its type's size, two letters, and any further ones."""
    letters = name[:-1].encode("latin-1")
    further = bytes(letter | 0x80 for letter in letters[2:])
    return b"%c%b%c%b" % (Type(name[-1]).size, letters[:2].ljust(2, b"\0"), len(further), further)


def marked(name: str) -> str:
    """The name as CHAIN leaves it on what is COMMON: the second letter has its top bit set."""
    letters = name[:-1].ljust(2, "\0")
    return letters[0] + chr(ord(letters[1]) | 0x80) + letters[2:] + name[-1]
