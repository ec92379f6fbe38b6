"""A browser's key events as the BIOS's key codes.

As in the window, named keys and chords are taken from the key going down, and text from the event
that follows, since only the system knows the layout and its dead keys.
"""

from typing import NamedTuple

from basic.hosts.live.keys import named_code
from basic.pc.input.keys import NAMED, Shift

_NAMES = {
    "Enter": "enter", "Escape": "esc", "Tab": "tab", "Backspace": "backspace",
    "ArrowUp": "up", "ArrowDown": "down", "ArrowLeft": "left", "ArrowRight": "right",
    "Home": "home", "End": "end", "PageUp": "pgup", "PageDown": "pgdn",
    "Insert": "ins", "Delete": "del", "Pause": "break", "Cancel": "break", "ScrollLock": "break",
    **{f"F{n}": f"f{n}" for n in range(1, 11)},
}  # fmt: skip
_US_LABELS = {
    "Minus": "-",
    "Equal": "=",
    "BracketLeft": "[",
    "BracketRight": "]",
    "Backslash": "\\",
}
_SHIFTS = {
    "ShiftRight": Shift.RIGHT, "Shift": Shift.LEFT, "Control": Shift.CTRL, "Alt": Shift.ALT,
    "NumLock": Shift.NUM_LOCK, "CapsLock": Shift.CAPS_LOCK,
}  # fmt: skip
_PREFIXES = {"Control": "Ctrl+", "Meta": "Ctrl+", "Alt": "Alt+", "Shift": "Shift+"}


class BrowserStroke(NamedTuple):
    """A KeyboardEvent's `key` and `code`, and the names of the modifiers that are on."""

    key: str = ""
    place: str = ""
    held: frozenset[str] = frozenset()
    is_mac: bool = False

    @property
    def shift_state(self) -> int:
        held = self.held - {"Shift"} if "ShiftRight" in self.held else self.held
        return sum(bit for name, bit in _SHIFTS.items() if name in held)

    @property
    def caption(self) -> str:
        """What it is called as a hot key, such as "Shift+F12". Command is Ctrl."""
        if self._is_text:
            return ""
        prefix = "".join(text for name, text in _PREFIXES.items() if name in self.held)
        return prefix + (self.label.upper() if len(self.key) == 1 else self.key)

    @property
    def label(self) -> str:
        """What is written on the key, or on a US keyboard's if that is not ASCII."""
        if len(self.key) == 1 and self.key.isascii() and not self.place.startswith("Digit"):
            return self.key.lower()
        return _US_LABELS.get(
            self.place, self.place.removeprefix("Key").removeprefix("Digit")
        ).lower()

    def code(self) -> int | None:
        """The code of a named key or a chord."""
        ctrl, alt = "Control" in self.held, "Alt" in self.held
        if "Meta" in self.held or self._is_text:
            return None
        if name := _NAMES.get(self.key):
            return named_code(name, ctrl, alt, "Shift" in self.held)
        return NAMED.get(("ctrl+" if ctrl else "alt+") + self.label) if len(self.key) == 1 else None

    @property
    def _is_text(self) -> bool:
        if len(self.key) != 1 or "Meta" in self.held:
            return False
        if "AltGraph" in self.held or {"Control", "Alt"} <= self.held:  # the same, on Windows
            return True
        if "Alt" in self.held:  # a Mac's Option is Alt, except where the layout needs it for ASCII
            return self.is_mac and self.key.isascii()
        return "Control" not in self.held
