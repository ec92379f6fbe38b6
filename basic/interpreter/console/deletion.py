"""The editing keys that take from a line, and the closing up of what is left."""

from basic.interpreter.console.logical_line import LogicalLine
from basic.interpreter.console.text_window import Ending

END, WRAP, LINE_FEED = Ending.END, Ending.WRAP, Ending.LINE_FEED


def backspace(line: LogicalLine) -> None:
    """At the start of the field it deletes forwards."""
    line.move_to(*line.before_in_field(*line.place) or line.place)
    delete(line)


def delete(line: LogicalLine) -> None:
    window, (row, column) = line.window, line.place
    if column > line.width:
        return
    ending = window.endings[row]
    length = _shift_left(line, row, column, 1)
    # A line feed goes with the character before it, as well as by itself.
    if ending is END or (ending is LINE_FEED and length > column):
        window.lengths[row] = length
    elif length:
        _pull_up(line, row, column if ending is LINE_FEED else length + 1)


def erase_line(line: LogicalLine) -> None:
    line.move_to(*line.start(line.cursor.row))
    erase_to_end(line)


def erase_to_end(line: LogicalLine) -> None:
    """The line's later rows are closed up, except the one where the field ends."""
    window, (row, column) = line.window, line.place
    rows_below = line.final_row(row) - row
    if column <= line.width or row == line.last.row:
        window.clear_from(row, column)
    if row == line.last.row:
        return
    for _ in range(rows_below):
        if row + 1 == line.last.row:
            window.clear_from(row + 1, 1)
            return
        _remove_row(line, row + 1)


def erase_below(line: LogicalLine) -> None:
    window = line.window
    window.clear_from(*line.place)
    for row in range(line.cursor.row + 1, window.bottom + 1):
        window.clear_from(row, 1)


def _pull_up(line: LogicalLine, row: int, column: int) -> None:
    """Fills `row` from `column` on with text from the next row, and that one from its next."""
    window, last = line.window, line.last
    while row != last.row and row < window.bottom:
        below = row + 1
        ending, available = window.endings[below], window.lengths[below]
        count = min(line.width + 1 - column, available)
        takes_all = count == available and ending is not WRAP
        window.lengths[row] = column + count - 1 if takes_all else line.width
        window.endings[row] = ending if takes_all else WRAP
        if not count:
            if not available:
                _remove_row(line, below)
            return
        _copy_up(line, row, column, count)
        takes_field_end = below == last.row and last.column <= count
        field_end = column + max(last.column - 1, 0)
        length = _shift_left(line, below, 1, count)
        if takes_field_end:
            last.row, last.column = row, field_end
        if not length:
            if ending is END and window.endings[row] is not LINE_FEED:
                window.endings[row] = END
                _remove_row(line, below)
            return
        if ending is not WRAP:
            window.lengths[below] = length
            return
        row, column = below, length + 1


def _copy_up(line: LogicalLine, row: int, column: int, count: int) -> None:
    if count == line.width:  # a whole row is scrolled, and so keeps its colours
        line.screen.page.move_rows(row + 1, 1, row)
    else:
        line.put(row, column, line.cells(row + 1, 1, count))


def _shift_left(line: LogicalLine, row: int, column: int, count: int) -> int:
    """Closes a gap within one row, and returns its new length for the caller to store.

    An emptied row is removed, unless it ends the line.
    """
    window, last, used = line.window, line.last, line.used(row)
    ending, length = window.endings[row], window.lengths[row]
    if column <= used:
        rest = line.cells(row, column + count, used)
        line.put(row, column, rest.ljust(used - column + 1))
        length = column - 1 + len(rest)
        if row == last.row and used == last.column:
            last.column = max(last.column - count, 0)
    elif ending is LINE_FEED:
        length -= 1
    else:
        return length
    if length <= 0 and column == 1 and ending is not END:
        if row == last.row:
            last.row, last.column = row - 1, 1
        _remove_row(line, row)
    return max(length, 0)


def _remove_row(line: LogicalLine, row: int) -> None:
    line.window.scroll_up(row, max(row, line.window.bottom))
