"""The editing keys that add to a line, and the making of room for what they add."""

from basic.interpreter.console.cursor_keys import TAB_WIDTH, next_tab_stop
from basic.interpreter.console.logical_line import BELOW_SCREEN, LogicalLine
from basic.interpreter.console.text_window import Ending
from basic.pc.video.modes import ROWS

END, WRAP, LINE_FEED = Ending.END, Ending.WRAP, Ending.LINE_FEED


def type_character(line: LogicalLine, character: bytes) -> None:
    window, last = line.window, line.last
    row, column = line.place
    has_room = True
    if column > line.width:
        below = _wrap(line, row)
        has_room = bool(below)
        row, column = (below, 1) if below else (row, line.width)
    if line.cursor.inserting and has_room:
        # The whole row moves, and the field grows by one wherever it is.
        grown, last.column = last.column + 1, window.lengths[row]
        row = _make_gap(line, row, column)
        last.column = grown
    has_line_feed = window.endings[row] is LINE_FEED
    if has_line_feed and column == line.width:
        row = _make_gap(line, row, column)
    else:
        window.lengths[row] = max(window.lengths[row], column + has_line_feed)
    line.put(row, column, character)
    _pass_over(line, row, column)


def _pass_over(line: LogicalLine, row: int, column: int) -> None:
    """Takes a new character into the field, and puts the cursor after it."""
    first, last = line.first, line.last
    if row == last.row:
        last.column = max(last.column, column)
    if row == first.row:
        first.column = min(first.column, column)
    if column < line.width or line.window.endings[row] is END:
        line.move_to(row, column + 1)
    else:
        line.move_to(row + 1, 1)
        # The original moves the field's end down from any row, and counts rows in one byte.
        last.row, last.column = (last.row + 1) % (BELOW_SCREEN + 1), 0


def tab(line: LogicalLine) -> None:
    if not line.cursor.inserting:
        # As in PRINT, the first tab after CHR$(9) was worked out writes blanks.
        last_code, line.console.last_code = line.console.last_code, 0
        if last_code != ord("\t"):
            next_tab_stop(line)
            return
    type_character(line, b" ")
    while (line.cursor.column - 1) % TAB_WIDTH:
        type_character(line, b" ")


def line_feed(line: LogicalLine) -> None:
    """Ctrl+Enter: breaks the row, within the same logical line."""
    row, column = line.place
    if column > line.window.lengths[row]:
        _append_line_feed(line, row)
    elif row == line.last.row:
        line.console.bell()
        return
    else:
        _split_row(line, row, column)
    line.cursor.row = min(line.cursor.row, line.window.bottom)


def _append_line_feed(line: LogicalLine, row: int) -> None:
    window = line.window
    ending = window.endings[row]
    column = window.lengths[row] + (ending is not LINE_FEED)
    if column > line.width:
        if row >= window.bottom and window.first_row(row) in (window.top, ROWS):
            line.cursor.row = max(row - 1, 1)  # finding no room, the original slips up a row
            return
        if not (row := _open_line_feed_row(line, row)):
            return
        window.endings[row] = WRAP
        line.continue_below(row)
        row, column = row + 1, 1
    elif ending is END and not (row := _open_row(line, row)):
        return
    line.put(row, column, b" ")
    _end_with_line_feed(line, row, column)
    line.move_to(*line.below(row, 1) or (row, 1))


def _split_row(line: LogicalLine, row: int, column: int) -> None:
    """Pushes the text from `column` on to the next row. The cursor stays behind."""
    character = line.cells(row, column, column)
    line.put(row, column, b" ")
    for gap in range(column, line.width + 1):
        row = _make_gap(line, row, gap)
    line.window.clear_from(row, column)
    if row < line.window.bottom:
        _end_with_line_feed(line, row, column)
        line.put(row + 1, 1, character)
    line.move_to(row, column)


def _end_with_line_feed(line: LogicalLine, row: int, column: int) -> None:
    line.window.lengths[row], line.window.endings[row] = column, LINE_FEED
    line.continue_below(row)


# Making room can scroll the screen up. So these return the row's new number, or 0 for no room.


def _wrap(line: LogicalLine, row: int) -> int:
    """Carries the line on from a full row. Returns the row under it."""
    window = line.window
    if window.endings[row] is LINE_FEED:
        row = _make_gap(line, row, line.width)
    if window.endings[row] is END and not (row := _open_row(line, row)):
        return 0
    window.lengths[row], window.endings[row] = line.width, WRAP
    line.continue_below(row)
    return row + 1


def _open_row(line: LogicalLine, row: int) -> int:
    """Opens a blank row under `row`. Outside the editor, that row is just written over."""
    window, is_editing = line.window, line.cursor.editing
    if row < window.top:
        return 0
    if window.last_row(row) < window.bottom:
        if is_editing:
            window.scroll_down(row + 1)
        return row
    if row > window.bottom or row == window.top:
        return 0
    if is_editing and window.first_row(row) == window.top:
        return 0
    window.scroll_up(window.top, row)
    return row - 1


def _open_line_feed_row(line: LogicalLine, row: int) -> int:
    """Opens a row with nothing but a line feed under `row`."""
    window = line.window
    if row >= window.bottom and not (row := _open_row(line, row)):
        return 0
    if not (below := _open_row(line, row + 1)):
        return 0
    window.push_down(below)
    window.lengths[below], window.endings[below] = 1, LINE_FEED
    return below - 1


def _make_gap(line: LogicalLine, row: int, column: int) -> int:
    """Moves the rest of the line one place right. What finds no room is lost."""
    window, rows_down = line.window, 0
    ending, length = window.endings[row], window.lengths[row]
    carried = _shift_right(line, row, column)
    while carried:
        if ending is not WRAP:
            opened = (_open_row if ending is END else _open_line_feed_row)(line, row)
            if not opened:
                window.endings[row] = END
            row = opened or row
            if not opened or ending is LINE_FEED:
                break
        if line.last.column >= length:
            line.continue_below(row)
        if row >= window.bottom:
            break
        row, rows_down = row + 1, rows_down + 1
        ending, length = window.endings[row], window.lengths[row]
        overflow = _shift_right(line, row, 1)
        line.put(row, 1, carried)
        carried = overflow
    return max(row - rows_down, 1)


def _shift_right(line: LogicalLine, row: int, column: int) -> bytes:
    """Opens a gap within one row. Returns the character pushed off its end, if any."""
    window, width = line.window, line.width
    if column > window.lengths[row]:
        end, text = column + (window.endings[row] is LINE_FEED), b" "
    else:
        end = max(line.used(row) + 1, column)
        if text := line.cells(row, column, end - 1):
            line.put(row, column, b" " + text)
    if end > width:
        window.endings[row] = WRAP
    window.lengths[row] = max(window.lengths[row], min(end, width))
    if row == line.last.row:
        line.last.column = max(line.last.column, min(end, width))
    return text[-1:] if end > width else b""
