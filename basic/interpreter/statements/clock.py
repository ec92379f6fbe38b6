"""The date and the time of day."""

import re
from math import frexp, ldexp

from basic.base.errors import BasicError, Error, in_range
from basic.interpreter.runtime.binding.registry import command, function
from basic.interpreter.runtime.machine import Machine
from basic.language.values.types import SINGLE, STRING

# A part with no digits is 0. Whatever follows the year, or the hundredths, is ignored.
_TIME = rb"(?=.)(\d*)(?:\Z|[:.])(\d*)(?:\Z|[:.])(\d*)(?:\Z|[:.])(\d*)"
_DATE = rb"(\d*)[-/](\d*)[-/](\d*)"


@function("TIMER", returns=SINGLE, of_machine=True)
def timer(machine: Machine) -> float:
    """The hundredths are cut to fit a single, not rounded."""
    fraction, exponent = frexp(machine.clock.read() / 100)
    return ldexp(int(fraction * 2**24), exponent - 24)


@function("TIME$", returns=STRING, of_machine=True)
def time(machine: Machine) -> bytes:
    """To the nearest second, or the last whole one."""
    hundredths = machine.clock.read() + 50 * machine.settings.profile.rounds_time
    minutes, seconds = divmod(hundredths // 100, 60)
    return b"%02d:%02d:%02d" % (minutes // 60 % 24, minutes % 60, seconds)


@function("DATE$", returns=STRING, of_machine=True)
def date(machine: Machine) -> bytes:
    year, month, day = machine.clock.date()
    return b"%02d-%02d-%04d" % (month, day, year)


@command("set_time", STRING)
def set_time(machine: Machine, text: bytes) -> None:
    hours, minutes, seconds, hundredths = _numbers(_TIME, text)
    in_range(hundredths, 0, 99)  # checked, and then not used
    minutes = in_range(hours, 0, 23) * 60 + in_range(minutes, 0, 59)
    machine.clock.set_time((minutes * 60 + in_range(seconds, 0, 59)) * 100)


@command("set_date", STRING)
def set_date(machine: Machine, text: bytes) -> None:
    month, day, year = _numbers(_DATE, text)
    if year < 100:
        year += 2000 if year < 78 else 1900
    # Any month may have 31 days.
    machine.clock.set_date(in_range(year, 1980, 2099), in_range(month, 1, 12), in_range(day, 1, 31))


def _numbers(pattern: bytes, text: bytes) -> list[int]:
    if not (match := re.match(pattern, text, re.DOTALL)):
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL)
    return [int(digits or 0) for digits in match.groups()]
