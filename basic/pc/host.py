"""What the machine needs of the world outside: a window, a terminal, or nothing at all.

The machine owns the screen. A host only shows it, supplies keys and lets time pass.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from basic.pc.clock import Clock
from basic.pc.input.keyboard import Keyboard, KeySupply
from basic.pc.input.supply import ControllerSupply, MouseSupply
from basic.pc.tone import Tone
from basic.pc.video.screen import Screen

POLL_INTERVAL = 256
SPEEDS = ("auto", "xt", "at", "max")


class Host(KeySupply, MouseSupply, ControllerSupply, Protocol):
    """Any method that waits or polls may raise Halt."""

    clock: Clock
    interactive: bool
    """Whether a person is watching."""
    poll_interval: int
    """How many statements to run before the next `poll`, which may change it."""
    next_cut: int
    """The count of statements at which a stride is to end early."""
    speed: str
    """One of SPEEDS. A host that changes it calls `on_speed_change`."""
    on_speed_change: Callable[[], None]
    mend: Callable[[str], str]
    """What to type for a text from outside, which the interpreter says."""
    polls: int
    """How often the program has looked at the keyboard, the mouse, a joystick or the pen."""
    waits: int
    """How often it has stopped for a key."""
    transcript: Callable[[bytes], None] | None
    """Takes what is printed and the answers typed, if the host wants them."""

    def attach(self, screen: Screen, keyboard: Keyboard) -> None:
        """Called once, before anything else."""

    def poll(self) -> None:
        """Called every `poll_interval` statements, after `clock.count`: look around, redraw."""

    def glance(self) -> None:
        """Called from within slow work, so that the run can be stopped there. It is cheap."""

    def take_cut(self) -> bool:
        """Whether `next_cut` has been reached, so that `poll` is due now."""

    def keep_pace(self) -> None:
        """Called between batches of statements: rest if the program only watches the clock."""

    def spend(self, seconds: float) -> None:
        """The program is to seem to have taken that long. It is no turn: a replay need not wait."""

    def wait(self, seconds: float) -> None:
        """Let `seconds` of `clock.elapsed()` pass, or fewer if Ctrl+Break is pressed."""

    def delay_loop(self, turns: int) -> None:
        """An empty FOR loop has gone round `turns` times: the program meant to wait."""

    def sound(self, tone: Tone) -> None:
        """Play a tone when its time comes, without waiting for it."""

    def silence(self) -> None:
        """End every tone at `clock.moment()`, and drop those still to come."""

    def notify(self, message: str) -> None:
        """Tell the user something in pybasic's own voice, off the BASIC screen."""

    def explain(self, heading: str, details: Sequence[str]) -> None:
        """Likewise, at more length."""
