"""The parts of the PC, put together."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from basic.base.codepages import Codepage
from basic.pc.bus import Bus
from basic.pc.firmware.data import BiosData
from basic.pc.host import Host
from basic.pc.input.controllers import Controllers
from basic.pc.input.keyboard import Keyboard, KeyLine
from basic.pc.machines import Profile
from basic.pc.ports import SystemPorts
from basic.pc.sound.chip_speaker import ChipSpeaker
from basic.pc.sound.sound_chip import SoundChip
from basic.pc.sound.speaker import Speaker
from basic.pc.uart import ADDRESSES, Uart
from basic.pc.video.adapter import connect_screen

if TYPE_CHECKING:
    from basic.pc.input.mouse import Mouse


class Computer:
    """`attention` tells whatever program runs on it that something cannot wait."""

    def __init__(
        self, host: Host, codepage: Codepage, profile: Profile, attention: Callable[[], None]
    ) -> None:
        self.host, self.clock, self.profile = host, host.clock, profile
        self.bus = Bus()
        self.screen = connect_screen(self.bus, codepage, profile.modes)
        self.keyboard = Keyboard(host, KeyLine(attention), self.bus.ram)
        self.keyboard.extra_function_keys = profile.extra_function_keys
        self.speaker = self._connect_speaker(attention)
        self.controllers = Controllers(host)
        BiosData(self.bus, self.clock, self.screen, self.keyboard, profile)
        SystemPorts(self.bus, self.keyboard.line, host, host)
        self.uarts = {n: Uart(self.bus, host, n, self.keyboard.check_break) for n in ADDRESSES}
        host.attach(self.screen, self.keyboard.line)

    def _connect_speaker(self, attention: Callable[[], None]) -> Speaker:
        if not self.profile.has_sound_chip:
            return Speaker(self.host, self.keyboard.check_break, attention)
        chip = SoundChip(self.bus, self.host)
        return ChipSpeaker(self.host, self.keyboard.check_break, attention, chip)

    @cached_property
    def mouse(self) -> "Mouse":
        from basic.pc.input.mouse import Mouse

        return Mouse(self.host, self.screen)
