"""What a run leaves behind. None of it changes when the machine does."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Protocol

from basic.api import bridge
from basic.base.errors import BasicError, Exit
from basic.interpreter.runtime.machine import Machine
from basic.pc.video import png
from basic.pc.video.screen import Screen


class _Writable(Protocol):
    def write(self, data: bytes, /) -> object: ...


@dataclass(frozen=True)
class Picture:
    """The screen's pixels: one index into `palette` for each, row by row."""

    width: int
    height: int
    pixels: bytes = field(repr=False)
    palette: tuple[tuple[int, int, int], ...] = field(repr=False)

    def rgb(self, x: int, y: int) -> tuple[int, int, int]:
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise IndexError(f"({x}, {y}) is outside the picture")
        return self.palette[self.pixels[y * self.width + x]]

    def save(self, path: str | PathLike[str] | _Writable) -> None:
        """Writes a PNG to a path, or to a binary file object."""
        if isinstance(path, str | PathLike):
            Path(path).write_bytes(self._repr_png_())
        else:
            path.write(self._repr_png_())

    def _repr_png_(self) -> bytes:
        """Jupyter shows this."""
        return png.encode(self.width, self.height, self.pixels, self.palette)


def picture_of(screen: Screen) -> Picture:
    width, height, pixels, palette = screen.picture()
    return Picture(width, height, bytes(pixels), tuple(palette))


class Variables(Mapping[str, Any]):
    """By name, as in "N", "A$" and "B()". A name may be in any case, and have its suffix or not."""

    def __init__(self, machine: Machine) -> None:
        self._suffixes = {letter: it.value for letter, it in machine.default_types.items()}
        self._values = {self._key(name): value for name, value in bridge.everything(machine)}

    def __getitem__(self, name: str) -> Any:
        if not isinstance(name, str) or (key := self._key(name)) not in self._values:
            raise KeyError(name)
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)

    def _key(self, name: str) -> str:
        """Without the suffix that its first letter implies."""
        stem, bracket, rest = name.upper().partition("(")
        return stem.removesuffix(self._suffixes.get(stem[:1], "")) + bracket + rest


@dataclass(frozen=True)
class Result:
    """`error` is the BASIC error that ended the run, if one did, and `line` is where it stopped."""

    output: str
    screen: str
    picture: Picture
    exit: Exit
    error: BasicError | None
    line: int | None = None
    printer: bytes = b""
    variables: Mapping[str, Any] = field(default_factory=dict, repr=False, hash=False)
    messages: tuple[str, ...] = ()
