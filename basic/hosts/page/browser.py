"""What Python asks of the page's script. web/src/player/bridge.ts is the other side."""

from array import array
from typing import Protocol


class Browser(Protocol):
    isMac: bool

    def paint(self, width: int, height: int, pixels: bytes, palette: bytes, border: bytes) -> None:
        """A pixel is an index into `palette`, where a colour takes three bytes."""

    def transcribe(self, text: str, columns: int) -> None: ...

    def announce(self, notice: str, is_below: bool) -> None: ...

    def describe(self, speed: str, wants_mouse: bool, draws_pointer: bool) -> None: ...

    def fullscreen(self) -> None: ...

    def chunks(self) -> int: ...

    def play(self, samples: "array[int]", rate: int, at_once: bool) -> None: ...

    def stick(self, axis: int) -> int: ...

    def buttons(self) -> int: ...

    def wait(self, seconds: float) -> object:
        """A promise, which is kept early if the user does anything."""

    def fail(self, file: str, row: int, message: str) -> None:
        """The row is 0 if there is none."""
