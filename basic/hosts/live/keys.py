"""What every keyboard has in common: the BIOS's code for a named key or for text, and hot keys."""

import unicodedata
from collections.abc import Callable

from basic.base.codepages import Codepage
from basic.base.text import repaired
from basic.pc.input.keys import NAMED, character_key

# The captions of the keys that pybasic keeps for itself.
COPY, PASTE = ("Ctrl+C", "Ctrl+Insert"), ("Ctrl+V", "Shift+Insert")
PAUSE, NEXT_SPEED = ("Pause", "Ctrl+NumLock"), ("F11",)
SCREENSHOT, FULL_SCREEN = ("Shift+F12",), ("Alt+Enter",)
REWIND = ("Alt+Backspace",)  # for which the PC's BIOS has no code

_DEAD_KEYS = {"\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0308": '"'}


def named_code(name: str, ctrl: bool, alt: bool, shift: bool) -> int | None:
    """The BIOS heeds one shift key at most, and none that means nothing with this key."""
    prefix = "ctrl+" if ctrl else "alt+" if alt else "shift+" if shift else ""
    return NAMED.get(prefix + name, NAMED.get(name))


def text_codes(
    text: str, codepage: Codepage, swap_case: bool, was_pressed: Callable[[str], bool]
) -> list[int]:
    """X11 joins a dead " and h into a letter that no PC has. If h `was_pressed`, both are meant."""

    def taken_apart(character: str) -> str:
        parts = unicodedata.normalize("NFD", character)
        letter, accent = parts[0], _DEAD_KEYS.get(parts[1:])
        return accent + letter if accent and was_pressed(letter.lower()) else character

    text = unicodedata.normalize("NFC", text)
    text = "".join(c if c in codepage else taken_apart(c) for c in repaired(text))
    lacking = codepage.admit(text)
    data = codepage.encode("".join(c for c in text if c not in lacking))
    return [character_key(byte) for byte in (data.swapcase() if swap_case else data)]
