"""Turns the time that the original would have taken into real time to be slept."""

import time

_CATCH_UP = 0.05  # seconds of oversleeping that may be made up for
_SHORTEST_SLEEP = 0.012
_RECENT = 0.5
_LONG_HOLD = 20  # seconds with no key pressed


class Timekeeper:
    def __init__(self) -> None:
        self._due = self._spent_at = self._held = 0.0

    def owe(self, seconds: float) -> bool:
        """Whether there is now enough to sleep for."""
        self._spent_at = now = time.monotonic()
        self._due = max(self._due, now - _CATCH_UP) + seconds
        return self._due - now >= _SHORTEST_SLEEP

    def forgive(self) -> None:
        self._due, self._held = time.monotonic(), 0

    @property
    def seconds_ahead(self) -> float:
        return self._due - time.monotonic()

    @property
    def is_pacing(self) -> bool:
        return time.monotonic() - self._spent_at < _RECENT

    def note_key(self) -> None:
        """Someone is playing, and not just waiting for the program."""
        self._held = 0

    def has_held_long(self) -> bool:
        """Counts the sleep that is now due."""
        self._held += self.seconds_ahead
        return self._held > _LONG_HOLD
