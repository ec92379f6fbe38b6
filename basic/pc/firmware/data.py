"""The BIOS's data area and its ROM."""

from basic.pc.bus import SIZE, Bus, Region
from basic.pc.clock import Clock
from basic.pc.firmware import rom
from basic.pc.input import key_buffer
from basic.pc.input.keyboard import Keyboard
from basic.pc.machines import Profile
from basic.pc.video.cursor import MOST_PAGES
from basic.pc.video.fonts import IN_ROM
from basic.pc.video.screen import Screen

EQUIPMENT, MEMORY_SIZE, SHIFT_STATE, TICKS = 0x410, 0x413, 0x417, 0x46C
ROM_FONT = 0xFFA6E
_POSITIONS, _SELECTOR = 0x450, 0x466
_FIRST, _LAST = 0x449, 0x485
# Each font's address, height and number of characters.
_FONTS = [(ROM_FONT, 8, 128), *((address, height, 256) for height, address in IN_ROM.items())]


class BiosData(Region):
    def __init__(
        self, bus: Bus, clock: Clock, screen: Screen, keyboard: Keyboard, profile: Profile
    ) -> None:
        super().__init__(bus)
        self._clock, self._video, self._keyboard = clock, VideoData(screen), keyboard
        rom.install(bus.ram)
        for start, text in profile.bios_bytes.items():
            bus.write_block(start, bytes.fromhex(text))
        bus.map(self, 0x400, 0x500)
        bus.map(self, rom.START, SIZE)

    def read(self, address: int) -> int:
        if address == SHIFT_STATE:
            return self._keyboard.shift_state
        if key_buffer.HEAD <= address < key_buffer.END:
            return self._keyboard.buffer.read(address)
        if TICKS <= address < TICKS + 4:
            return self._clock.ticks() >> 8 * (address - TICKS) & 0xFF
        byte = self._video.read(address)
        return self.ram[address] if byte is None else byte

    def write(self, address: int, byte: int) -> None:
        if address == SHIFT_STATE:
            self._keyboard.shift_state = byte
        elif key_buffer.HEAD <= address < key_buffer.END:
            self._keyboard.write_buffer(address, byte)
        elif TICKS <= address < TICKS + 4:
            self._clock.set_tick_byte(address - TICKS, byte)
        elif address < rom.START and not self._video.write(address, byte):
            self.ram[address] = byte


class VideoData:
    """The bytes that describe the screen. Any other address gives None, and refuses a write."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen

    def read(self, address: int) -> int | None:
        if 0 <= address - _POSITIONS < 2 * MOST_PAGES:
            page, is_row = divmod(address - _POSITIONS, 2)
            row, column = self._screen.positions[page]
            return row if is_row else column
        if address <= _LAST:
            return self._video_state().get(address) if address >= _FIRST else None
        for start, height, count in _FONTS:
            if 0 <= address - start < count * height:
                code, line = divmod(address - start, height)
                return self._screen.shapes_in_rom(height)[code][line]
        return None

    def write(self, address: int, byte: int) -> bool:
        screen = self._screen
        if 0 <= address - _POSITIONS < 2 * MOST_PAGES:
            page, is_row = divmod(address - _POSITIONS, 2)
            row, column = screen.positions[page]
            screen.positions[page] = (byte, column) if is_row else (row, byte)
        elif address == _SELECTOR:
            screen.palette.selector = byte
        else:
            return False
        return True

    def _video_state(self) -> dict[int, int]:
        screen, mode = self._screen, self._screen.mode
        return {
            0x449: screen.bios_number,
            0x44A: mode.columns,
            0x44D: mode.page_size >> 8,
            0x44F: screen.visible_page * mode.page_size >> 8,
            0x460: screen.cursor.lines[1],
            0x461: screen.cursor.lines[0],
            0x462: screen.visible_page,
            0x463: 0xB4 if mode.is_monochrome else 0xD4,  # the display controller's port
            0x465: screen.mode_control & ~(0 if screen.blinking else 0x20),
            _SELECTOR: screen.palette.selector,
            0x485: mode.cell_height,
        }
