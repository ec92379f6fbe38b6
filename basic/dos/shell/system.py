"""The commands that touch no file."""

import re
from contextlib import suppress
from datetime import date, time

from basic.dos.shell.line import Command, CommandError
from basic.dos.shell.session import ShellSession

_DAYS = b"Mon Tue Wed Thu Fri Sat Sun".split()


def clear_screen(session: ShellSession, command: Command) -> None:
    session.con.teletype.clear()


def echo(session: ShellSession, command: Command) -> None:
    word = command.tail.strip().upper()
    if not word:
        session.say(b"ECHO is on")
    elif word not in (b"ON", b"OFF"):  # which matter only to batch files
        session.say(command.tail[1:])


def remark(session: ShellSession, command: Command) -> None:
    """Does nothing."""


def leave(session: ShellSession, command: Command) -> None:
    session.finished = True


def pause(session: ShellSession, command: Command) -> None:
    session.con.pause()


def version(session: ShellSession, command: Command) -> None:
    session.say(b"\r\nMS-DOS Version 3.30")


def set_variable(session: ShellSession, command: Command) -> None:
    name, equals, value = command.tail.lstrip().partition(b"=")
    if not name and not equals:
        for entry in session.environment.items():
            session.say(b"%b=%b" % entry)
    elif not (name and equals):
        raise CommandError("Syntax error")
    else:
        session.environment.pop(name.upper(), None)
        if value:
            session.environment[name.upper()] = value


def set_date(session: ShellSession, command: Command) -> None:
    clock, given = session.pc.clock, command.tail.strip()
    if not given:
        year, month, day = clock.date()
        weekday = _DAYS[(date(year, month, 1).weekday() + day - 1) % 7]
        session.say(b"Current date is %b %2d-%02d-%d" % (weekday, month, day, year))
        if not (given := session.ask(b"Enter new date (mm-dd-yy): ")):
            return
    with suppress(ValueError, OverflowError):
        month, day, year = map(int, re.split(rb"[-/.]", given))
        year += 1900 if year < 100 else 0
        if 1980 <= date(year, month, day).year <= 2099:
            clock.set_date(year, month, day)
            return
    raise CommandError("Invalid date")


def set_time(session: ShellSession, command: Command) -> None:
    clock, given = session.pc.clock, command.tail.strip()
    if not given:
        seconds, hundredths = divmod(clock.read(), 100)
        now = seconds // 3600, seconds // 60 % 60, seconds % 60, hundredths
        session.say(b"Current time is %2d:%02d:%02d.%02d" % now)
        if not (given := session.ask(b"Enter new time: ")):
            return
    try:
        hour, minute, second, hundredths = [*map(int, re.split(rb"[:.]", given)), 0, 0, 0][:4]
        time(hour, minute, second, hundredths * 10_000)
    except (ValueError, OverflowError):
        raise CommandError("Invalid time") from None
    clock.set_time(((hour * 60 + minute) * 60 + second) * 100 + hundredths)
