"""What the mouse, the joysticks and the light pen need of the host."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol


class Pen(NamedTuple):
    """Where the light pen points, in pixels of the current mode, and whether it is pressed."""

    x: int = 0
    y: int = 0
    down: bool = False


class MouseState(NamedTuple):
    """The screen is 640 wide to a mouse, and 200 high in a text mode."""

    x: int
    y: int
    buttons: int  # left, right and middle, from bit 0 up


class MousePointer(Protocol):
    @property
    def is_shown(self) -> bool: ...

    def following(self, state: MouseState) -> AbstractContextManager[None]:
        """Meanwhile the screen has the pointer where the mouse is, though no program has looked."""


class MouseSupply(Protocol):
    def attach_pointer(self, pointer: MousePointer) -> None:
        """Called when a program first uses the mouse."""

    def poll_mouse(self) -> Iterator[MouseState]:
        """What the mouse has done since the last poll. The last is how it stands."""


class ControllerSupply(Protocol):
    def stick(self, axis: int) -> int:
        """Joystick A's x and y (0, 1) or B's (2, 3): 1 to 255, or 0 if there is none."""

    def buttons(self) -> int:
        """The joystick buttons held down: A1, B1, A2 and B2, from bit 0 up."""

    def pen(self) -> Pen: ...
