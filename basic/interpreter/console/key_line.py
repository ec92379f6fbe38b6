"""The function keys' texts, as row 25 and KEY LIST show them."""

from collections.abc import Sequence

from basic.pc.video.modes import ROWS
from basic.pc.video.screen import Screen

LABEL_WIDTH = 6
_SYMBOLS = bytes.maketrans(
    b"\a\b\t\n\v\f\r\x1c\x1d\x1e\x1f", b"\x0e\xfe\x1a\x1b\x7f\x16\x1b\x10\x11\x18\x19"
)


def readable(macro: bytes) -> bytes:
    """Shows Enter as an arrow, and the other control keys by signs of their own."""
    return macro.translate(_SYMBOLS)


def draw(screen: Screen, macros: Sequence[bytes]) -> None:
    page, plain = screen.page, screen.attribute
    label = _label_attribute(screen)
    page.clear_rows(ROWS, ROWS, plain)
    for index, macro in enumerate(macros[: screen.mode.columns // 8]):
        number = b"%d" % (index + 1 if screen.modes.driver.names_key_ten else (index + 1) % 10)
        column, text = 8 * index + 1, readable(macro)[: LABEL_WIDTH + 1 - len(number)]
        if screen.modes.driver.reverses_keys:
            text = text.ljust(LABEL_WIDTH + 1 - len(number))
        page.put(ROWS, column, number, plain)
        page.put(ROWS, column + len(number), text, label)


def _label_attribute(screen: Screen) -> int:
    if not screen.mode.is_text:
        return screen.attribute
    if screen.modes.driver.reverses_keys:
        return screen.attribute & 0x88 | screen.attribute >> 4 & 7 | (screen.attribute & 7) << 4
    return 0x07 if screen.attribute & 0x70 or screen.bright_paper else 0x70
