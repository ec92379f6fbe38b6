"""The rows that scroll, and how they join up into logical lines.

The screen alone cannot say whether a row runs on into the next, or how many of its blanks
were typed. So each row has a length and an ending, which scroll along with it.
"""

from enum import Enum

from basic.pc.video.modes import ROWS
from basic.pc.video.screen import Screen


class Ending(Enum):
    END = "the logical line ends here"
    WRAP = "the text ran on into the next row"
    LINE_FEED = "a line feed, in the row's last used column, leads to the next row"


class ScreenMark:
    """A place on the screen that moves with its row."""

    __slots__ = ("column", "row")

    def __init__(self, row: int, column: int) -> None:
        self.row, self.column = row, column


class TextWindow:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.marks: list[ScreenMark] = []
        self.bottom = ROWS - 1
        self.scrolls = 0  # so far, for what printing costs
        self.set_rows(None)
        self.forget_lines()

    def set_rows(self, rows: tuple[int, int] | None) -> None:
        """VIEW PRINT: confines scrolling to `rows`, or frees it. Row 25, once given, stays."""
        self.top, self.bottom = rows or (1, max(self.bottom, ROWS - 1))

    def forget_lines(self) -> None:
        # Indexed by row, with a spare entry at each end.
        self.lengths = [0] * (ROWS + 2)
        self.endings = [Ending.END] * (ROWS + 2)

    def first_row(self, row: int) -> int:
        """Where the logical line through `row` starts."""
        while self.top < row <= self.bottom and self.endings[row - 1] is not Ending.END:
            row -= 1
        return row

    def last_row(self, row: int) -> int:
        while row < self.bottom and self.endings[row] is not Ending.END:
            row += 1
        return row

    def end_line(self, row: int) -> None:
        if self.endings[row] is Ending.LINE_FEED:
            self.lengths[row] -= 1
        self.endings[row] = Ending.END

    def clear_rows(self, first: int, last: int) -> None:
        screen, count = self.screen, last - first + 1
        screen.page.clear_rows(first, last, screen.attribute)
        self.lengths[first : last + 1] = [0] * count
        self.endings[first : last + 1] = [Ending.END] * count

    def clear_from(self, row: int, column: int) -> None:
        """Blanks the rest of a row, and ends its line there."""
        screen = self.screen
        screen.page.put(row, column, b" " * (screen.mode.columns - column + 1), screen.attribute)
        self.lengths[row], self.endings[row] = column - 1, Ending.END

    def scroll_up(self, first: int, last: int) -> None:
        """Drops row `first` and opens a blank row at `last`."""
        self.scrolls += 1
        screen, lengths, endings = self.screen, self.lengths, self.endings
        if first < last:
            screen.page.move_rows(first + 1, last - first, first)
            lengths.insert(last, lengths.pop(first))
            endings.insert(last, endings.pop(first))
            if self.marks:
                self._move_marks(first, last, -1)
        screen.page.clear_rows(last, last, screen.attribute)
        lengths[last], endings[last] = 0, Ending.END

    def scroll_down(self, first: int) -> None:
        """Opens a blank row at `first` and drops the window's last."""
        self._move_rows(first, self.bottom - 1, 1)
        self._move_marks(first + 1, self.bottom - 1, 1)  # the original leaves those on `first`
        self.end_line(self.bottom)
        self.clear_rows(first, first)

    def push_down(self, row: int) -> None:
        """Moves one row over the next, and leaves a blank one."""
        self._move_rows(row, row, 1)
        self.end_line(self.bottom)
        self.clear_rows(row, row)

    def _move_rows(self, first: int, last: int, step: int) -> None:
        self.screen.page.move_rows(first, last - first + 1, first + step)
        source, target = slice(first, last + 1), slice(first + step, last + step + 1)
        self.lengths[target] = self.lengths[source]
        self.endings[target] = self.endings[source]

    def _move_marks(self, first: int, last: int, step: int) -> None:
        for mark in self.marks:
            if first <= mark.row <= last:
                mark.row += step
