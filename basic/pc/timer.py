"""The timer chip's three counters: the tick's, the memory refresh's and the speaker's."""

from basic.pc.clock import TIMER_HERTZ, Clock

TIMER_PORTS = range(0x40, 0x44)
_CONTROL = 0x43
_LATCH, _LOW, _HIGH, _BOTH = range(4)  # which of a count's bytes pass through the port
_SQUARE_WAVE = 3  # the mode that counts down in twos
_LOOK_TAKES = 103  # pulses, so that the count moves between two readings of a coarser clock


class Counter:
    def __init__(self, divisor: int, mode: int, access: int, is_running: bool = True) -> None:
        self.divisor, self.mode, self.access, self.is_running = divisor, mode, access, is_running
        self.started = 0  # the pulse at which it was loaded
        self.unread: list[int] = []
        self.low_byte: int | None = None  # of a divisor that is half written

    def latch(self, now: int) -> None:
        passed = (now - self.started) * self.is_running * (2 if self.mode == _SQUARE_WAVE else 1)
        count = self.divisor - passed % self.divisor & 0xFFFF
        self.unread = [count & 0xFF] * (self.access & _LOW) + [count >> 8] * (self.access >> 1)

    def load(self, byte: int) -> bool:
        """Whether the divisor is now whole."""
        if self.access == _BOTH and self.low_byte is None:
            self.low_byte = byte
            return False
        word = byte if self.access == _LOW else byte << 8 | (self.low_byte or 0)
        self.divisor, self.low_byte = word or 0x10000, None
        return True


class Timer:
    """It goes by the clock's elapsed time, so a replay reads the same counts."""

    def __init__(self, clock: Clock) -> None:
        self._clock, self._pulses = clock, 0
        self.speaker = Counter(1320, _SQUARE_WAVE, _BOTH, is_running=False)
        self._counters = Counter(0x10000, _SQUARE_WAVE, _BOTH), Counter(18, 2, _LOW), self.speaker

    def port_in(self, port: int) -> int:
        if port == _CONTROL:
            return 0xFF
        counter = self._counters[port & 3]
        if not counter.unread:
            counter.latch(self._now())
        return counter.unread.pop(0)

    def port_out(self, port: int, byte: int) -> None:
        if port != _CONTROL:
            if self._counters[port & 3].load(byte):
                self._counters[port & 3].started = self._pulses
        elif byte >> 6 < len(self._counters):
            counter, access = self._counters[byte >> 6], byte >> 4 & 3
            if access == _LATCH:
                counter.latch(self._now())
            else:
                counter.access, counter.mode = access, byte >> 1 & 3
                counter.unread, counter.low_byte = [], None

    def _now(self) -> int:
        self._pulses = max(self._pulses + _LOOK_TAKES, int(self._clock.elapsed() * TIMER_HERTZ))
        return self._pulses
