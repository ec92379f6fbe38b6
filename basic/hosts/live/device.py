"""All that a new host gives to `LiveHost(device, Setup())`. See tests/unit/hosts/coin_op.py."""

from array import array
from collections.abc import Iterable
from enum import Enum
from pathlib import Path
from typing import NamedTuple, Protocol

from basic.base.errors import Exit
from basic.hosts.base import Controls
from basic.hosts.live.display import View
from basic.pc.input.supply import MouseState

Command = Enum("Command", "KEY_UP REWIND REWIND_UP PAUSE NEXT_SPEED SCREENSHOT CAPTURE HELP REDRAW")


class Keypress(NamedTuple):
    code: int  # the BIOS's, from `pc.input.keys`
    shift: int = 0
    may_drop: bool = True  # if the buffer is full


class Notice(NamedTuple):
    text: str


# A `str` is pasted, a `Path` is opened, and an `Exit` ends the run.
Event = Keypress | MouseState | Command | Notice | str | Path | Exit


class SoundOutput(Protocol):
    def chunks_in_hand(self) -> int:
        """Counting the one that is playing. It is given more until it has two."""

    def play(self, samples: "array[int]", at_once: bool) -> bool:
        """16 bits at `synthesiser.RATE`, now or after the rest. False if there is no sound."""


class Device(Protocol):
    """It holds nothing of a run, so one device can serve machine after machine."""

    @property
    def controls(self) -> Controls: ...

    @property
    def speaker(self) -> SoundOutput | None: ...

    def gather(self, view: View, seconds: float) -> Iterable[Event]:
        """What the user has done, waiting up to `seconds` for anything. A run waits only here."""

    def show(self, view: View) -> None:
        """Called once a frame at most, when something has changed."""
