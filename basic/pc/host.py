"""What the machine needs of the world outside: input, time, a display and a speaker.

Each part of the machine is given only the one that it uses. Whatever waits or polls may raise Halt.
A new kind of host implements none of this, but `hosts.live.device.Device`.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from basic.pc.cable import Cable
from basic.pc.clock import Clock
from basic.pc.input.keyboard import KeyLine, KeySupply
from basic.pc.input.supply import ControllerSupply, MouseSupply
from basic.pc.sound.tone import Loudspeaker
from basic.pc.video.screen import Screen

POLL_INTERVAL = 256
SPEEDS = ("auto", "xt", "at", "max")


class Input(KeySupply, MouseSupply, ControllerSupply, Protocol):
    mend: Callable[[str], str]  # what to type for a text from outside, which the interpreter says
    polls: int  # how often the program has looked at the keyboard, the mouse, a joystick or the pen
    waits: int  # how often it has stopped for a key


class Time(Protocol):
    clock: Clock
    poll_interval: int  # how many statements to run before the next `poll`, which may change it
    next_cut: int  # the count of statements at which a stride is to end early
    speed: str  # one of SPEEDS; a host that changes it calls `on_speed_change`
    on_speed_change: Callable[[], None]

    def poll(self) -> None:
        """Called every `poll_interval` statements, after `clock.count`: look around, redraw."""

    def glance(self) -> None:
        """Called from within slow work, so that the run can be stopped there. It is cheap."""

    def take_cut(self) -> bool:
        """Whether `next_cut` has been reached, so that `poll` is due now."""

    def keep_pace(self) -> None:
        """Called between batches of statements: rest if the program only watches the clock."""

    def may_interrupt(self) -> bool:
        """Whether a person or a script may yet press a key to end a wait."""

    def spend(self, seconds: float) -> None:
        """The program is to seem to have taken that long. It is no turn: a replay need not wait."""

    def delay_loop(self, turns: int) -> None:
        """An empty FOR loop has gone round `turns` times: the program meant to wait."""


class Display(Protocol):
    transcript: Callable[[bytes], None] | None  # takes what is printed and the answers typed

    def notify(self, message: str) -> None:
        """Tell the user something in pybasic's own voice, off the BASIC screen."""

    def explain(self, heading: str, details: Sequence[str]) -> None:
        """Likewise, at more length."""


class Host(Input, Time, Display, Loudspeaker, Protocol):
    cables: Mapping[int, Cable]  # by the number of the serial port

    def attach(self, screen: Screen, key_line: KeyLine) -> None:
        """Called once, before anything else."""
