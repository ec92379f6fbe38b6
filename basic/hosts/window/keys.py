"""pygame's key events as the BIOS's key codes.

Only the system knows what a key types, given the layout and the dead keys before it, and says so
in a TEXTINPUT event after the KEYDOWN. So text is taken from the one, named keys and Ctrl or Alt
chords from the other, and a `Stroke` decides which of the two speaks for a key.
"""

import sys
from typing import NamedTuple

import pygame

from basic.base.codepages import Codepage
from basic.hosts.live.keys import named_code, text_codes
from basic.pc.input.keys import NAMED, Shift

IS_MAC = sys.platform == "darwin"

_NAMES = {
    pygame.K_RETURN: "enter", pygame.K_KP_ENTER: "enter", pygame.K_ESCAPE: "esc",
    pygame.K_TAB: "tab", pygame.K_BACKSPACE: "backspace",
    pygame.K_UP: "up", pygame.K_DOWN: "down", pygame.K_LEFT: "left", pygame.K_RIGHT: "right",
    pygame.K_HOME: "home", pygame.K_END: "end", pygame.K_PAGEUP: "pgup", pygame.K_PAGEDOWN: "pgdn",
    pygame.K_INSERT: "ins", pygame.K_DELETE: "del",
    pygame.K_PAUSE: "break", pygame.K_SCROLLLOCK: "break",
    **{pygame.K_F1 + n: f"f{n + 1}" for n in range(10)},
}  # fmt: skip
_PAD_NAMES = {
    pygame.K_KP7: "home", pygame.K_KP8: "up", pygame.K_KP9: "pgup", pygame.K_KP4: "left",
    pygame.K_KP6: "right", pygame.K_KP1: "end", pygame.K_KP2: "down", pygame.K_KP3: "pgdn",
    pygame.K_KP0: "ins", pygame.K_KP_PERIOD: "del",
}  # fmt: skip
_CAPTIONS = {
    pygame.K_F11: "F11", pygame.K_F12: "F12", pygame.K_PAUSE: "Pause", pygame.K_INSERT: "Insert",
    pygame.K_NUMLOCKCLEAR: "NumLock", pygame.K_RETURN: "Enter", pygame.K_ESCAPE: "Esc",
    pygame.K_BACKSPACE: "Backspace",
}  # fmt: skip
_PREFIXES = {pygame.KMOD_CTRL: "Ctrl+", pygame.KMOD_ALT: "Alt+", pygame.KMOD_SHIFT: "Shift+"}
_US_LABELS = {
    **dict(enumerate("abcdefghijklmnopqrstuvwxyz1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
}
_ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE
_SHIFTS = {
    pygame.KMOD_RSHIFT: Shift.RIGHT,
    pygame.KMOD_LSHIFT: Shift.LEFT,
    pygame.KMOD_CTRL: Shift.CTRL,
    pygame.KMOD_LALT: Shift.ALT,
    pygame.KMOD_NUM: Shift.NUM_LOCK,
    pygame.KMOD_CAPS: Shift.CAPS_LOCK,
}


def shift_state(modifiers: int) -> int:
    return sum(bit for modifier, bit in _SHIFTS.items() if modifiers & modifier)


class Stroke(NamedTuple):
    """A key going down."""

    key: int = 0
    scancode: int = 0
    modifiers: int = 0
    guess: str = ""  # pygame's idea of the text, which is wrong for dead keys and the keypad

    @property
    def is_shifted(self) -> bool:
        return bool(self.modifiers & pygame.KMOD_SHIFT)

    @property
    def caption(self) -> str:
        """What it is called as a hot key, such as "Shift+F12". Command with a letter is Ctrl."""
        if name := _CAPTIONS.get(self.key):
            return "".join(text for bit, text in _PREFIXES.items() if self.modifiers & bit) + name
        is_command = self._chord == "ctrl+" or self.modifiers & pygame.KMOD_GUI
        return "Ctrl+" + self._label.upper() if is_command else ""

    @property
    def identity(self) -> int | str:
        """The same whatever the shift keys and the alphabet."""
        return self._label or self.key

    @property
    def is_text(self) -> bool:
        """Whether the text that follows counts. X11 sends some even for Alt+P."""
        return not (self._name or self._chord)

    def code(self) -> int | None:
        """The code of a named key or a chord."""
        if not (name := self._name):
            return NAMED.get(self._chord + self._label) if self._chord else None
        ctrl, alt = self.modifiers & pygame.KMOD_CTRL, self.modifiers & pygame.KMOD_ALT
        return named_code(name, bool(ctrl), bool(alt), self.is_shifted)

    def typed(self, text: str, codepage: Codepage, swap_case: bool) -> list[tuple[int, int]]:
        """The code and shift state of each key that the text after this stroke stands for."""
        shift = shift_state(self.modifiers)
        # A Mac's left Option is Alt as well, except where the layout needs it for ASCII.
        is_alt = IS_MAC and shift & Shift.ALT and not text.isascii()
        if is_alt and (code := NAMED.get("alt+" + self._label)):
            return [(code, shift)]
        shift &= ~(Shift.CTRL | Shift.ALT)  # they only chose the character
        return [(code, shift) for code in text_codes(text, codepage, swap_case, self._is_plain)]

    def _is_plain(self, letter: str) -> bool:
        return letter == self._label and not self.modifiers & _ALT_GR

    @property
    def _name(self) -> str | None:
        is_plain = not self.modifiers & (pygame.KMOD_SHIFT | pygame.KMOD_CTRL)
        has_num_lock = is_plain and self.modifiers & pygame.KMOD_NUM
        if IS_MAC or has_num_lock or self.guess.isdigit():  # a Mac's keypad has only digits
            return _NAMES.get(self.key)
        return _NAMES.get(self.key) or _PAD_NAMES.get(self.key)

    @property
    def _chord(self) -> str:
        """The prefix "ctrl+" or "alt+", unless those keys only choose a character."""
        ctrl, alt = self.modifiers & pygame.KMOD_CTRL, self.modifiers & pygame.KMOD_LALT
        if self.modifiers & _ALT_GR or (ctrl and alt and self.guess.isprintable()):
            return ""  # on Windows, AltGr and Ctrl+Alt are the same
        if ctrl:
            return "ctrl+"
        return "alt+" if alt and not IS_MAC else ""

    @property
    def _label(self) -> str:
        """What is written on the key, or on a US keyboard's if that is not ASCII."""
        return chr(self.key) if 0 < self.key < 128 else _US_LABELS.get(self.scancode, "")
