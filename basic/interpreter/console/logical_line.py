"""The logical line under the cursor, which may span several rows, and the field within it."""

from basic.interpreter.console.text import Console
from basic.interpreter.console.text_window import Ending, ScreenMark
from basic.pc.video.modes import ROWS

Place = tuple[int, int]  # a row and a column
MAX_LENGTH = 255
ABOVE_SCREEN, BELOW_SCREEN = 0, 255


class LogicalLine:
    """What the editing keys work on.

    An answer to INPUT is only the field from `first` to `last`, which grows as the cursor goes
    over it. For a command both marks start off the screen, and whole lines count.
    """

    def __init__(self, console: Console, is_answer: bool = False) -> None:
        self.console, self.is_answer = console, is_answer
        self.screen, self.window, self.cursor = console.screen, console.window, console.cursor
        self.width = console.width
        row, column = self.place
        self.first = ScreenMark(row if is_answer else ABOVE_SCREEN, column)
        self.last = ScreenMark(row if is_answer else BELOW_SCREEN, column - 1)
        self.window.marks = [self.first, self.last]

    @property
    def place(self) -> Place:
        return self.cursor.row, self.cursor.column

    def move_to(self, row: int, column: int) -> None:
        self.cursor.row, self.cursor.column = row, column

    # The field

    def start(self, row: int) -> Place:
        """Where the line through `row` begins."""
        top = self.window.first_row(row)
        if top <= self.first.row <= row:
            return self.first.row, self.first.column
        return top, 1

    def final_row(self, row: int) -> int:
        """Where the line through `row` ends, even if it has run on under the window."""
        while row < ROWS and self.window.endings[row] is not Ending.END:
            row += 1
        return row

    def stretch_to(self, row: int, column: int) -> None:
        """Moves the cursor, and the field's ends with it if it is still on their line."""
        first, last = self.first, self.last
        self.move_to(row, column)
        if row == last.row:
            last.column = max(last.column, column - 1)
        elif row > last.row >= self.start(row)[0]:
            last.row, last.column = row, column - 1
        if row == first.row:
            first.column = min(first.column, column)

    def continue_below(self, row: int) -> None:
        """A field that ended on `row` now ends at the start of the next."""
        if row == self.last.row:
            self.last.row, self.last.column = row + 1, 0

    def used(self, row: int) -> int:
        """The last column of `row` that editing moves about."""
        length = self.window.lengths[row]
        return min(length, self.last.column) if row == self.last.row else length

    def read(self) -> bytes:
        window, text = self.window, b""
        top, column = self.start(self.cursor.row)
        bottom = window.last_row(top)
        for row in range(top, (min(bottom, self.last.row) if self.is_answer else bottom) + 1):
            characters = self.cells(row, 1, window.lengths[row])
            if window.endings[row] is Ending.LINE_FEED:
                characters = characters[:-1] + b"\n"
            text += characters[column - 1 : self.used(row) if self.is_answer else None]
            column = 1
        return text[:MAX_LENGTH]

    # Steps through the window, each giving None at its edge

    def above(self, row: int, column: int) -> Place | None:
        return (row - 1, column) if self.window.top < row <= self.window.bottom else None

    def below(self, row: int, column: int) -> Place | None:
        return (row + 1, column) if self.window.top <= row < self.window.bottom else None

    def after(self, row: int, column: int) -> Place | None:
        return (row, column + 1) if column < self.width else self.below(row, 1)

    def before(self, row: int, column: int) -> Place | None:
        return (row, column - 1) if column > 1 else self.above(row, self.width)

    # Steps through the line, each giving None at its end

    def after_in_line(self, row: int, column: int) -> Place | None:
        if column < self.window.lengths[row]:
            return self.after(row, column)
        return None if self.window.endings[row] is Ending.END else self.below(row, 1)

    def before_in_field(self, row: int, column: int) -> Place | None:
        if row == self.first.row and column <= self.first.column:
            return None
        if column == 1 and self.window.endings[row - 1] is Ending.END:
            return None
        return self.before(row, column)

    # Text is moved by reading it and printing it again: it takes the present colour, and
    # whatever in a picture is not a character is lost.

    def cells(self, row: int, first: int, last: int) -> bytes:
        return self.screen.page.characters(row)[first - 1 : last].replace(b"\0", b" ")

    def put(self, row: int, column: int, text: bytes) -> None:
        if text := text[: self.width + 1 - column]:
            self.screen.page.put(row, column, text, self.screen.attribute)
