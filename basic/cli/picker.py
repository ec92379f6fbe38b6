"""The list of a drive's programs, on the PC's screen, for the user to pick from."""

from pathlib import Path

from basic.base.errors import Exit, Halt, LoadError
from basic.cli.options import Options
from basic.cli.start import at_the_prompt, prepare
from basic.hosts.live import LiveHost
from basic.launch.builder import Start
from basic.launch.target import Undecided
from basic.pc.computer import Computer
from basic.pc.input.keys import BREAK, NAMED
from basic.pc.machines import PC
from basic.pc.video.modes import ROWS
from basic.pc.video.screen import Screen

_WIDTH, _FIRST_ROW, _HEIGHT, _WIDEST_NAME = 80, 3, 21, 36
_PLAIN, _NAME, _CHOSEN, _BAR = 0x07, 0x0F, 0x70, 0x1F
_ADVICE = " Arrows or letters choose, Enter runs, SYSTEM comes back, Esc goes to Ok"


class Picker:
    """It keeps its place while a program runs."""

    def __init__(self, undecided: Undecided, options: Options) -> None:
        self.drive, self._options = undecided.drive, options
        self._programs, self._names = undecided.programs, undecided.names
        self._chosen, self._typed = 0, ""
        self._titles: dict[str, str] = {}

    def pick(self, host: LiveHost) -> Start:
        """Raises Halt if the user leaves."""
        screen = Computer(host, self._options.codepage.copy(), PC, lambda: None).screen
        screen.cursor.row, screen.cursor.column = ROWS, len(_ADVICE) + 2
        self._typed = ""
        while True:
            self._draw(screen)
            key = host.read_key()
            if key == BREAK or host.key_line.break_pressed:
                raise Halt(Exit.INTERRUPTED)
            if key == NAMED["esc"]:
                return at_the_prompt(self._options, self.drive)
            if key != NAMED["enter"]:
                self._move(key)
                continue
            name = self._names[self._chosen]
            try:  # the dot keeps .BAS from being added
                return prepare(self._options, self.drive, name + "." * (not Path(name).suffix))
            except LoadError as error:
                host.notify(str(error))

    def _move(self, key: int) -> None:
        count, page = len(self._names), _HEIGHT
        steps = {"down": 1, "right": page, "pgdn": page, "end": count}
        steps |= {"up": -1, "left": -page, "pgup": -page, "home": -count}
        if step := next((step for name, step in steps.items() if NAMED[name] == key), 0):
            self._chosen, self._typed = min(max(self._chosen + step, 0), count - 1), ""
        elif key & 0xFF > ord(" "):
            letter = self._options.codepage.decode(bytes([key & 0xFF])).upper()
            if not self._seek(self._typed + letter, self._chosen):
                self._seek(letter, self._chosen + 1)

    def _seek(self, start: str, first: int) -> bool:
        for index in (*range(first, len(self._names)), *range(first)):
            name = self._names[index].upper()
            if name.startswith(start) or f"/{start}" in name:
                self._chosen, self._typed = index, start
                return True
        return False

    def _draw(self, screen: Screen) -> None:
        def put(row: int, column: int, text: str, colours: int) -> None:
            room = _WIDTH + 1 - column
            screen.page.put(row, column, screen.codepage.encode(text).ljust(room)[:room], colours)

        screen.page.clear_rows(1, ROWS, _PLAIN)
        first = self._chosen - self._chosen % _HEIGHT
        shown = self._names[first : first + _HEIGHT]
        width = min(max(map(len, shown)), _WIDEST_NAME)
        for row, name in enumerate(shown, _FIRST_ROW):
            is_chosen = name == self._names[self._chosen]
            put(row, 1, f" {name[-width:]}", _CHOSEN if is_chosen else _NAME)
            put(row, width + 4, self._title(name), _CHOSEN if is_chosen else _PLAIN)
        more = " (PgDn for more)" * (first + len(shown) < len(self._names))
        put(1, 1, f" {self.drive.absolute().name}: {len(self._names)} programs{more}", _BAR)
        put(ROWS, 1, _ADVICE, _BAR)

    def _title(self, name: str) -> str:
        if name not in self._titles:
            self._titles[name] = self._programs[name].title(self._options.codepage)
        return self._titles[name]
