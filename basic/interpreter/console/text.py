"""The screen as a teletype: the cursor, wrapping, scrolling and control characters."""

import re
from collections.abc import Callable, Sequence

from basic.interpreter.console import soft_keys
from basic.interpreter.console.adapters import Adapters
from basic.interpreter.console.text_window import Ending, TextWindow
from basic.pc.video.modes import ROWS, Colouring
from basic.pc.video.screen import Screen

MESSAGE_MARK = b"\xff"
_CONTROL = re.compile(rb"([\x07\x09-\x0d\x1c-\x1f\xff])")
_TAB = 9
_TAB_SIZE = 8
_END = Ending.END


class Console:
    """`transcript`, if set, is given what is printed and typed, as plain lines of text."""

    def __init__(
        self, screen: Screen, bell: Callable[[], None], transcript: Callable[[bytes], None] | None
    ) -> None:
        self.screen = screen
        self.cursor = screen.cursor
        self.adapters = Adapters()
        self.window = TextWindow(screen)
        self.width = screen.mode.columns
        self.bell, self.transcript = bell, transcript
        self.key_labels: Sequence[bytes] | None = None  # while KEY ON shows them
        self.file_width = 80  # what SCRN: is opened with, whatever the screen's own width
        self.guards_last_row = False  # VIEW PRINT keeps LOCATE off it, even after a change of mode
        self.last_code = 0  # the last that CHR$ was given, which decides what a tab does
        self.form_feed: Callable[[], None] = self.home  # the machine makes it a CLS
        self._rows_below = 0  # how far text has run on past the foot of the screen
        self._line_open = False  # the transcript's last line has no end yet
        self._controls: dict[bytes, Callable[[], None]] = {
            b"\a": bell,
            b"\t": self._tab,
            b"\n": self._line_feed,
            b"\v": self.home,
            b"\f": lambda: self.form_feed(),
            b"\r": self.end_line,
            b"\x1c": self.cursor_right,
            b"\x1d": self.cursor_left,
            b"\x1e": self.cursor_up,
            b"\x1f": self.cursor_down,
            MESSAGE_MARK: self._mark,
        }
        screen.on_mode_change.append(self._start_mode)

    @property
    def column(self) -> int:
        """The column of the next character, as POS gives it."""
        return self.cursor.column if self.cursor.column <= self.width else 1

    @property
    def row(self) -> int:
        """The row of the next character, as CSRLIN gives it."""
        cursor = self.cursor
        will_wrap = cursor.column > self.width and cursor.row < ROWS - 1
        return cursor.row + self._rows_below + will_wrap

    # Printing

    def write(self, data: bytes) -> None:
        if _CONTROL.search(data) is None:
            self.show(data)
            self.record(data)
            return
        for piece in _CONTROL.split(data):
            if piece in self._controls:
                self._controls[piece]()
            else:
                self._print(piece)

    def newline(self) -> None:
        """Ends a PRINT. After a full row, the PC leaves a blank one."""
        if self.cursor.column > self.width and self.screen.modes.driver.skips_after_full_row:
            self.next_row()
        self.end_line()

    def end_line(self) -> None:
        self.next_row()
        self.record(b"\n")

    def start_line(self) -> None:
        if self.cursor.column != 1:
            self.end_line()
        self._close_line()

    def write_message(self, text: bytes, marked: bool = True) -> None:
        """Prints `Ok` or an error message, marked so that the editor wipes it out of the way."""
        self.write(text)
        if marked and self._shows_mark:
            self.show(MESSAGE_MARK)
        self.newline()

    def show(self, text: bytes) -> None:
        """Puts characters on the screen, control codes as glyphs, leaving out the transcript."""
        cursor, screen, window, width = self.cursor, self.screen, self.window, self.width
        while text:
            if cursor.column > width:
                self._wrap()
            row, column = cursor.row, cursor.column
            part, text, last = text, b"", column + len(text) - 1
            if last > width:
                part, text, last = part[: width - last], part[width - last :], width
            cursor.column, cursor.strayed = last + 1, None
            if self._rows_below:  # the BIOS's cursor cannot follow, so all lands in the corner
                screen.page.put(ROWS, width, part[-1:], screen.attribute)
                row = ROWS + 1
            else:
                screen.page.put(row, column, part, screen.attribute)
            if last > window.lengths[row]:
                window.lengths[row] = last
            if last == width and window.endings[row] is not _END:
                self._step_down()

    def record(self, text: bytes) -> None:
        """Adds to the transcript alone."""
        if self.transcript and text:
            self.transcript(text)
            self._line_open = text[-1] != 10

    def next_row(self) -> None:
        """Ends the logical line and goes to the start of the next row, scrolling if need be."""
        self.window.end_line(self._table_row)
        self._descend()

    @property
    def _table_row(self) -> int:
        """The cursor's entry among the window's lengths and endings."""
        return self.cursor.row + bool(self._rows_below)

    def _print(self, text: bytes) -> None:
        self.show(text)
        self.record(text)

    def _line_feed(self) -> None:
        """Unlike a carriage return, it leaves a row joined to the next."""
        self._descend()
        self.record(b"\n")

    def _descend(self) -> None:
        cursor, window = self.cursor, self.window
        if cursor.row < window.bottom:
            cursor.row += 1
        else:
            if cursor.row == window.bottom or self.screen.modes.driver.scrolls_from_below:
                window.scroll_up(window.top, window.bottom)
            cursor.row = window.bottom
        cursor.column, cursor.strayed, self._rows_below = 1, None, 0

    def _wrap(self) -> None:
        """Text runs on downwards even from a row that scrolling does not move, such as row 25."""
        cursor, window = self.cursor, self.window
        if cursor.row >= window.bottom and window.endings[self._table_row] is _END:
            window.scroll_up(window.top, window.bottom)
            if window.top < cursor.row == window.bottom:
                cursor.row -= 1
        row = self._table_row
        window.endings[row], window.lengths[row] = Ending.WRAP, self.width
        self._step_down()

    def _step_down(self) -> None:
        cursor = self.cursor
        if cursor.row < ROWS:
            cursor.row += 1
        else:
            self._rows_below = (self._rows_below + 1) % (256 - ROWS)
            self.window.endings[ROWS + 1] = _END
        cursor.column = 1

    def _tab(self) -> None:
        """The first tab after CHR$(9) was worked out prints blanks. Any other only moves."""
        cursor, column = self.cursor, self.cursor.column
        prints_blanks, self.last_code = self.last_code == _TAB, 0
        if prints_blanks:
            self._print(b" " * (_TAB_SIZE - (self.column - 1) % _TAB_SIZE))
        elif column < self.width:
            cursor.column, cursor.strayed = (column // _TAB_SIZE + 1) * _TAB_SIZE + 1, None
            self.record(b" " * (cursor.column - column))
        elif cursor.row < self.window.bottom:
            self.locate(cursor.row + 1, 1)

    @property
    def _shows_mark(self) -> bool:
        """Character 255 is dropped in the CGA's graphics modes."""
        is_cga = self.screen.mode.colouring not in (Colouring.CELLS, Colouring.FREE)
        return not (is_cga and self.screen.modes.driver.hides_blanks)

    def _mark(self) -> None:
        if self._shows_mark:
            self._print(MESSAGE_MARK)

    def _close_line(self) -> None:
        if self._line_open:
            self.record(b"\n")

    # Moving the cursor

    def locate(self, row: int, column: int) -> None:
        if row != self.row or column < self.column:
            self._close_line()
        elif column > self.column and self._line_open:
            self.record(b" " * (column - self.column))
        self.cursor.row, self.cursor.column, self.cursor.strayed = row, column, None
        self._rows_below = 0

    def home(self) -> None:
        self.locate(self.window.top, 1)

    def cursor_right(self) -> None:
        row, column = self.cursor.row, self.cursor.column
        if column < self.width:
            self.locate(row, column + 1)
        elif row < self.window.bottom:
            self.locate(row + 1, 1)

    def cursor_left(self) -> None:
        row, column = self.cursor.row, self.cursor.column
        if column > 1:
            self.locate(row, column - 1)
        elif self.window.top < row <= self.window.bottom:
            self.locate(row - 1, self.width)

    def cursor_up(self) -> None:
        if self.window.top < self.cursor.row <= self.window.bottom:
            self.locate(self.cursor.row - 1, self.cursor.column)

    def cursor_down(self) -> None:
        if self.cursor.row < self.window.bottom:
            self.locate(self.cursor.row + 1, self.cursor.column)

    # The key line

    def show_keys(self, labels: Sequence[bytes] | None) -> None:
        """KEY ON with the keys' texts, KEY OFF with None."""
        self.key_labels = labels
        self.screen.page.clear_rows(ROWS, ROWS, self.screen.attribute)
        self.draw_keys()

    def draw_keys(self) -> None:
        if self.key_labels is not None:
            soft_keys.draw_key_line(self.screen, self.key_labels)
            self.cursor.column = min(self.cursor.column, self.width)  # a wrap is forgotten

    def _start_mode(self) -> None:
        self.width = self.screen.mode.columns
        self.window.set_rows(None)
        self.window.forget_lines()
        self._close_line()
        self.home()
        self.draw_keys()
