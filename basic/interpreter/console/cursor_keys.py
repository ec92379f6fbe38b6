"""The editing keys that move the cursor, by a cell or by a word."""

from basic.interpreter.console.logical_line import ABOVE_SCREEN, LogicalLine, Place

TAB_WIDTH = 8


def right(line: LogicalLine) -> None:
    if place := line.after(*line.place):
        line.stretch_to(*place)


def left(line: LogicalLine) -> None:
    _step(line, line.before(*line.place))


def up(line: LogicalLine) -> None:
    _step(line, line.above(*line.place))


def down(line: LogicalLine) -> None:
    _step(line, line.below(*line.place))


def _step(line: LogicalLine, place: Place | None) -> None:
    """The field grows only if the cursor lands on text."""
    if place:
        row, column = place
        move = line.stretch_to if column <= line.window.lengths[row] else line.move_to
        move(row, column)


def home(line: LogicalLine) -> None:
    line.move_to(line.window.top, 1)


def end(line: LogicalLine) -> None:
    row = line.final_row(line.cursor.row)
    length = line.window.lengths[row]
    move = line.stretch_to if length < line.width else line.move_to
    move(row, length + 1)


def next_tab_stop(line: LogicalLine) -> None:
    """From the column just before a stop, the original goes on to the one after."""
    row, column = line.place
    if column < line.width:
        line.stretch_to(row, (column // TAB_WIDTH + 1) * TAB_WIDTH + 1)
    elif place := line.below(row, 1):
        line.stretch_to(*place)


def next_word(line: LogicalLine) -> None:
    place, found = _word_after(line, line.place, between_words=False)
    while not found and (below := line.below(place[0], 1)):
        place, found = _word_after(line, below, between_words=True)
    if found:
        line.stretch_to(*place)


def _word_after(line: LogicalLine, place: Place, between_words: bool) -> tuple[Place, bool]:
    """The start of the line's next word and True, or else the line's end and False."""
    last = line.last
    ends_at_field = line.cursor.row != last.row or line.cursor.column < last.column
    while not (in_word := _in_word(line, place)) or not between_words:
        between_words |= not in_word
        row, column = place
        if ends_at_field and row == last.row and column >= last.column:
            if column >= line.window.lengths[row]:
                return place, False
            ends_at_field, between_words = False, True  # the field's end also ends a word
        if not (following := line.after_in_line(row, column)):
            return place, False
        place = following
    return place, True


def previous_word(line: LogicalLine) -> None:
    first = line.first
    if first.row == line.cursor.column <= first.column:  # the original takes a column for the row
        first.row = ABOVE_SCREEN
    place = _step_back(line, line.place)
    while place and not _in_word(line, place):
        place = _step_back(line, place)
    while place and (before := line.before_in_field(*place)) and _in_word(line, before):
        place = before
    line.stretch_to(*place or line.place)


def _step_back(line: LogicalLine, place: Place) -> Place | None:
    """Goes on into earlier lines. Once its start is passed, the field has none any more."""
    if place == (line.first.row, line.first.column):
        line.first.row = ABOVE_SCREEN
    if before := line.before_in_field(*place):
        return before
    while above := line.above(*place):
        place = above
        if length := line.window.lengths[place[0]]:
            return place[0], length
    return None


def _in_word(line: LogicalLine, place: Place) -> bool:
    row, column = place[0], min(place[1], line.width)
    return line.cells(row, column, column).isalnum()
