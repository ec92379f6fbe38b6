"""INT 10h, the BIOS's video services, and INT 5, which prints the screen."""

from basic.pc.bios import Printer, Service, Unserved
from basic.pc.bios.teletype import PLAIN, Teletype
from basic.pc.bios.video_colours import ColourServices
from basic.pc.bios.video_fonts import FontServices
from basic.pc.bus import linear
from basic.pc.computer import Computer
from basic.pc.cpu.registers import Registers
from basic.pc.video.cursor import MOST_PAGES
from basic.pc.video.modes import ROWS
from basic.pc.video.pages import INVERTING, GraphicsPage

_KEEPING = 0x80  # in a mode's number: its memory is not cleared
_VGA_WITH_COLOUR_MONITOR = 8
_OF_OTHER_SOFTWARE = 0xEF, 0xFE, 0xFF  # a Hercules driver and TopView, which are not there
_PAGE_REGISTERS, _BLOCK_SIZE, _LAST_BLOCK = 0x80, 0x4000, 7


def services(pc: Computer, printer: Printer) -> dict[int, Service]:
    def print_screen(registers: Registers) -> None:
        page = pc.screen.pages[pc.screen.visible_page]
        rows = [page.characters(row + 1).replace(b"\0", b" ") for row in range(ROWS)]
        printer(b"".join(row + b"\r\n" for row in [b"", *rows]))

    return {0x05: print_screen, 0x10: _Video(pc).serve}


class _Video:
    """Rows and columns count from 0 here, as they do for the caller."""

    def __init__(self, pc: Computer) -> None:
        self._bus, self._screen, self._teletype = pc.bus, pc.screen, Teletype(pc)
        colours = ColourServices(pc)
        self._functions: dict[int, Service] = {
            0x00: self._set_mode,
            0x01: self._shape_cursor,
            0x02: self._move_cursor,
            0x03: self._find_cursor,
            0x04: self._read_pen,
            0x05: self._show_page,
            0x06: lambda registers: self._scroll(registers, upwards=True),
            0x07: lambda registers: self._scroll(registers, upwards=False),
            0x08: self._read_character,
            0x09: lambda registers: self._repeat_character(registers, sets_colour=True),
            0x0A: lambda registers: self._repeat_character(registers, sets_colour=False),
            0x0B: colours.select,
            0x0C: self._write_dot,
            0x0D: self._read_dot,
            0x0E: self._type,
            0x0F: self._tell_mode,
            0x10: colours.serve,
            0x11: FontServices(pc).serve,
            0x12: self._configure,
            0x13: self._write_string,
            0x1A: self._tell_adapter,
            **dict.fromkeys(_OF_OTHER_SOFTWARE, lambda registers: None),
        }

    def serve(self, registers: Registers) -> None:
        if registers.ah not in self._functions:
            raise Unserved(f"INT 10h function {registers.ah:02X}h")
        self._functions[registers.ah](registers)

    def _page_number(self, registers: Registers) -> int:
        """Callers leave junk in BH where a mode has only one page."""
        return registers.bh % min(len(self._screen.pages), MOST_PAGES)

    # Modes and pages

    def _set_mode(self, registers: Registers) -> None:
        """BASIC's drivers follow a change of mode, since they could not work in another."""
        screen, number = self._screen, registers.al & ~_KEEPING
        mode = screen.modes.by_bios_number(number)
        if mode is None:
            raise Unserved(f"INT 10h video mode {number:02X}h")
        if mode.bios_number == screen.mode.bios_number:
            mode = screen.mode  # which BASIC may know by another number
        else:
            screen.reset_colours(mode)
            screen.set_mode(mode)
        screen.bios_number = number
        screen.reset_look()
        if mode.is_text:
            screen.define_glyphs(0, screen.shapes_in_rom(mode.cell_height))
        screen.visible_page = 0
        screen.cursor.set_lines(6, 7)
        for index, page in enumerate(screen.pages[:MOST_PAGES]):
            screen.positions[index] = 0, 0
            if not registers.al & _KEEPING:
                page.clear_rows(1, ROWS, PLAIN)

    def _tell_mode(self, registers: Registers) -> None:
        registers.al, registers.ah = self._screen.bios_number, self._screen.mode.columns
        registers.bh = self._screen.visible_page

    def _show_page(self, registers: Registers) -> None:
        screen = self._screen
        if screen.modes.shared_memory and registers.al & _PAGE_REGISTERS:
            self._use_page_registers(registers)
        elif registers.al < min(len(self._screen.pages), MOST_PAGES):
            self._screen.visible_page = registers.al

    def _use_page_registers(self, registers: Registers) -> None:
        """BL is the block of 16K on the bus and BH the one shown. Page 0 lies in the last."""
        screen = self._screen
        blocks = max(screen.mode.page_size // _BLOCK_SIZE, 1)
        pages = [0, 0] if screen.mode.is_text else [screen.active_page, screen.visible_page]
        for index, block in enumerate((registers.bl, registers.bh)):
            page = (_LAST_BLOCK - (block & _LAST_BLOCK)) // blocks
            if registers.al >> index & 1 and page < len(screen.pages) and not screen.mode.is_text:
                pages[index] = page
                screen.select_pages(*pages)
        registers.bl, registers.bh = (_LAST_BLOCK + 1 - (page + 1) * blocks for page in pages)

    def _configure(self, registers: Registers) -> None:
        if registers.bl == 0x10:  # the EGA's facts: monochrome or not, 256K, and its switches
            registers.bh, registers.bl, registers.cx = self._screen.mode.is_monochrome, 3, 9
        elif 0x30 <= registers.bl <= 0x36:  # the VGA's options are acknowledged
            registers.al = 0x12
        elif registers.bl != 0x20:  # which asks for a Print Screen that knows every mode
            raise Unserved(f"INT 10h function 12h with BL={registers.bl:02X}h")

    def _tell_adapter(self, registers: Registers) -> None:
        if registers.al == 0:
            registers.bx = _VGA_WITH_COLOUR_MONITOR
        registers.ax = 0x1A

    def _read_pen(self, registers: Registers) -> None:
        registers.ax = 0  # a VGA has no socket for one

    # The cursor

    def _shape_cursor(self, registers: Registers) -> None:
        self._screen.cursor.set_lines(registers.ch, registers.cl)

    def _move_cursor(self, registers: Registers) -> None:
        self._screen.positions[registers.bh % MOST_PAGES] = registers.dh, registers.dl

    def _find_cursor(self, registers: Registers) -> None:
        registers.dh, registers.dl = self._screen.positions[registers.bh % MOST_PAGES]
        registers.ch, registers.cl = self._screen.cursor.lines

    # Characters

    def _scroll(self, registers: Registers, upwards: bool) -> None:
        """By AL rows, or all of them if that is 0. What is uncovered takes the colour in BH."""
        screen, left = self._screen, registers.cl + 1
        page = screen.pages[screen.visible_page]
        width = min(registers.dl + 1, screen.mode.columns) - registers.cl
        rows = range(registers.ch + 1, min(registers.dh + 1, ROWS) + 1)[:: 1 if upwards else -1]
        distance = registers.al or ROWS
        for index, row in enumerate(rows if width > 0 else ()):
            if index + distance < len(rows):
                page.move(rows[index + distance], left, width, row, left)
            else:
                page.fill(row, left, width, registers.bh)

    def _cells(self, number: int, count: int) -> list[tuple[int, int]]:
        """The rows and columns of `count` cells from a page's cursor on, as far as it goes."""
        columns, (row, column) = self._screen.mode.columns, self._screen.positions[number]
        start = row * columns + column
        return [divmod(cell, columns) for cell in range(start, min(start + count, ROWS * columns))]

    def _read_character(self, registers: Registers) -> None:
        number = self._page_number(registers)
        page, registers.ax = self._screen.pages[number], 0
        for row, column in self._cells(number, 1):
            code = page.characters(row + 1)[column]
            if self._screen.mode.is_text:
                registers.al, registers.ah = code, page.attributes(row + 1)[column]
            elif code != ord(" "):  # an empty cell matches character 0 first
                registers.al = code

    def _repeat_character(self, registers: Registers, sets_colour: bool) -> None:
        number, text, colour = self._page_number(registers), bytes([registers.al]), registers.bl
        page = self._screen.pages[number]
        for row, column in self._cells(number, registers.cx):
            takes_colour = sets_colour or isinstance(page, GraphicsPage)
            attribute = colour if takes_colour else page.attributes(row + 1)[column]
            page.put(row + 1, column + 1, text, attribute)

    def _type(self, registers: Registers) -> None:
        self._teletype.write(bytes([registers.al]), registers.bl)

    def _write_string(self, registers: Registers) -> None:
        """Bit 0 of AL leaves the cursor after it; bit 1 says that each character has a colour."""
        positions, number = self._screen.positions, self._page_number(registers)
        before, positions[number] = positions[number], (registers.dh, registers.dl)
        stride = 2 if registers.al & 2 else 1
        data = self._bus.read_block(linear(registers.es, registers.bp), stride * registers.cx)
        for at in range(0, len(data), stride):
            self._teletype.type(number, data[at], data[at + 1] if stride == 2 else registers.bl)
        if not registers.al & 1:
            positions[number] = before

    # Dots

    def _dot(self, registers: Registers) -> tuple[bytearray, int] | None:
        """A page's pixels and the index of the one at CX, DX, if there is one."""
        page = self._screen.pages[self._page_number(registers)]
        index = registers.dx * self._screen.mode.width + registers.cx
        is_there = isinstance(page, GraphicsPage) and index < len(page.pixels)
        return (page.store, index) if is_there else None

    def _write_dot(self, registers: Registers) -> None:
        if dot := self._dot(registers):
            (pixels, index), colour = dot, registers.al & self._screen.mode.colours - 1
            pixels[index] = pixels[index] ^ colour if registers.al & INVERTING else colour

    def _read_dot(self, registers: Registers) -> None:
        if dot := self._dot(registers):
            pixels, index = dot
            registers.al = pixels[index]
