"""A person's keys and clicks, on their way to a program that may look too seldom."""

import time
from collections import deque
from collections.abc import Iterable

from basic.hosts.replay.typist import Typist
from basic.pc.input.keyboard import KeyLine
from basic.pc.input.keys import BREAK, CTRL_C
from basic.pc.input.supply import MouseState

BUFFER_SIZE = 15  # the BIOS's, which keeps a key that is held down from piling up
_KEY_UP = 0x80
_SHORTEST_CLICK = 0.05  # seconds for which a program sees a button down, or up, at least
_STALE = 1.0  # a click as old as this is counted, but is no longer seen to happen


class KeyQueue:
    """Keys are gathered at any time, but reach the machine only at a turn (see typist.py)."""

    def __init__(self, typist: Typist, line: KeyLine) -> None:
        self._typist, self._line = typist, line
        self.pressed: deque[tuple[int, int]] = deque()
        self.is_paused = False  # until a key, which the machine does not get
        self.is_released = False

    @property
    def has_break(self) -> bool:
        return any(code in (BREAK, CTRL_C) for code, _ in self.pressed)

    def press(self, code: int, shift: int, may_drop: bool) -> None:
        is_spare = self.is_paused or (may_drop and len(self._typist.typed_ahead) >= BUFFER_SIZE)
        self.is_paused = self.is_released = False
        if code in (BREAK, CTRL_C) or not is_spare:
            self.pressed.append((code, shift))

    def paste(self, codes: Iterable[int]) -> None:
        self.is_paused = False
        self.pressed.extend((code, 0) for code in codes)

    def show_release(self) -> None:
        if self.is_released and not self.pressed:  # port 60h shows the press first
            self.is_released = False
            self._line.last_scan |= _KEY_UP

    def deliver(self) -> None:
        while self.pressed:
            code, shift = self.pressed.popleft()
            if self._typist.intercept(code, shift):
                if code == BREAK:
                    self._typist.typed_ahead.clear()
            elif code == CTRL_C:  # few keyboards still have a Break key
                self.pressed.appendleft((BREAK, 0))
            else:
                self._typist.typed_ahead.append(code)


class MouseQueue:
    def __init__(self) -> None:
        self.now: MouseState | None = None
        self._clicks: deque[tuple[float, MouseState]] = deque(maxlen=256)
        self._held: MouseState | None = None
        self._held_until = 0.0

    def report(self, state: MouseState) -> None:
        if state.buttons != (self.now.buttons if self.now else 0):
            self._clicks.append((time.monotonic(), state))
        self.now = state

    def take(self) -> tuple[MouseState | None, bool]:
        """The next state, and whether it is long past."""
        now = time.monotonic()
        if now < self._held_until:
            return self._held, False
        if not self._clicks:
            return self.now, False
        when, self._held = self._clicks.popleft()
        if now - when > _STALE:
            return self._held, True
        self._held_until = now + _SHORTEST_CLICK
        return self._held, False
