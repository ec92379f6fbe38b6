"""The models of computer, and what differs from one to another."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from basic.language.listings.reading import MACHINES, OWN_WORDS
from basic.pc.video.modes import Modes
from basic.pc.video.vga import VGA


class Profile(NamedTuple):
    name: str
    modes: Modes
    bios_bytes: Mapping[int, str]  # what lies at an address from the start, in hexadecimal
    workspace_saving: int = 0  # how much less than GW-BASIC 3.23 its BASIC keeps below the program
    rounds_time: bool = True  # TIME$ gives the nearest second
    extra_function_keys: int = 0  # after F10: each has a text and a trap
    spaces_listings: bool = True  # FILES ends with a blank line
    reads_scan_codes: bool = False  # INPUT$ gives both bytes of a key that has no character
    has_sound_chip: bool = False  # three voices and noise, which its BASIC then plays on

    @property
    def keywords(self) -> frozenset[str]:
        """Those that only its own BASIC reserves."""
        return OWN_WORDS[self.name]


# The reference machine: its ports, equipment, memory size, video card and model.
PC = Profile(
    "pc",
    modes=VGA,
    bios_bytes={
        0x400: "f803 f802 0000 0000 7803 0000 0000 0000 26d4 00 8002",
        0x463: "d403",
        0x480: "1e00 3e00 18 1000 60 09 51 0b",
        0xC0000: "55aa40",
        0xC8C30: "0800 fc 00 01 70 40",
        0xFFFF5: "30312f30312f3932 00 fc 55",
    },
)


@cache
def named(name: str) -> Profile:
    """Raises ValueError. Until a program needs another, `auto` is the PC."""
    if name not in MACHINES:
        raise ValueError(f"the machine is auto, pc or tandy, not {name!r}")
    if name != "tandy":
        return PC
    from basic.pc.video.gate_array import GATE_ARRAY

    return Profile(
        name,
        modes=GATE_ARRAY,
        # As the PC's, but for the memory that the screen takes, the maker's mark and the model.
        bios_bytes={
            0x400: "f803 f802 0000 0000 7803 0000 0000 0000 26d4 00 7002 8002",
            0x463: "d403",
            0x480: "1e00 3e00 18 0800 60 09 51 3f",
            0xC8C30: "0800 ff 0a 10 70 40",
            0xFC000: "21",
            0xFFFF5: "30312f30312f3932 00 ff 55",
        },
        workspace_saving=809,
        rounds_time=False,
        extra_function_keys=2,
        spaces_listings=False,
        reads_scan_codes=True,
        has_sound_chip=True,
    )
