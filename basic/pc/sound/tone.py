"""The one form in which a machine tells its host what is to be heard."""

from enum import Enum
from typing import NamedTuple, Protocol

from basic.pc.clock import Clock

LOUDEST = 15


class Wave(Enum):
    SQUARE = "square"
    PERIODIC = "periodic noise"
    WHITE = "white noise"


class Tone(NamedTuple):
    """It cuts off whatever its voice is sounding when it starts. Rests are not sent."""

    voice: int
    start: float  # in the machine's elapsed seconds
    seconds: float  # may be infinite
    hertz: float  # for noise, how often its next bit comes
    volume: int = LOUDEST  # 0 is silent, and the other steps are 2 dB
    wave: Wave = Wave.SQUARE


class Loudspeaker(Protocol):
    clock: Clock
    interactive: bool  # whether a person is there

    def sound(self, tone: Tone) -> None:
        """Play a tone when its time comes, without waiting for it."""

    def silence(self) -> None:
        """End every tone at `clock.moment()`, and drop those still to come."""

    def wait(self, seconds: float) -> None:
        """Let `seconds` of `clock.elapsed()` pass, or fewer if Ctrl+Break is pressed."""
