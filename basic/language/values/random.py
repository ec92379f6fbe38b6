"""RND: a linear congruential generator of 24 bits."""

from basic.language.values import convert, single
from basic.language.values.types import Typed


class Random:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.seed = 0x4FC752

    def next(self) -> float:
        self.seed = (self.seed * 214013 + 2531011) & 0xFFFFFF
        return self.seed * 2.0**-24

    def rnd(self, x: float) -> float:
        if x < 0:
            self.seed = int.from_bytes(single.to_bytes(x)[:3], "little")
        return self.next() if x else self.seed * 2.0**-24

    def randomize(self, typed: Typed) -> None:
        data = convert.to_bytes(*typed)
        word = int.from_bytes(data[-2:], "little") ^ int.from_bytes(data[-4:-2], "little")
        self.seed = word << 8 | self.seed & 0xFF
        self.next()
