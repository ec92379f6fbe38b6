"""TYPE, SORT, FIND and MORE."""

import re
from itertools import chain, islice

from basic.dos.shell.line import Command, CommandError
from basic.dos.shell.session import ShellSession, TooLarge, text

_PAGE = 24
_MOST_SORTED = 1_000_000  # lines


def show_file(session: ShellSession, command: Command) -> None:
    (path,) = command.paths(1, 1)
    if b"*" in path or b"?" in path:
        raise CommandError("Invalid filename or file not found")
    session.write(text(session.read(session.find(path))))


def sort(session: ShellSession, command: Command) -> None:
    """Capitals and small letters count alike. /+n compares from column n, and /R reverses."""
    start, backwards = 0, False
    for word in command.words:
        if column := re.fullmatch(rb"/\+(\d+)", word):
            start = max(int(column[1]) - 1, 0)
        elif word.upper() == b"/R":
            backwards = True
        else:
            raise CommandError("Invalid parameter")
    given = list(islice(session.input_lines(), _MOST_SORTED + 1))
    if len(given) > _MOST_SORTED:
        raise TooLarge(f"{_MOST_SORTED:,} lines")
    given.sort(key=lambda line: line[start:].upper(), reverse=backwards)
    for line in given:
        session.say(line)


def find(session: ShellSession, command: Command) -> None:
    """/V takes the lines without the text, /C only counts them, and /N numbers them."""
    quoted = re.fullmatch(rb'([^"]*)"((?:[^"]|"")*)"([^"]*)', command.tail)
    if not quoted:
        raise CommandError("FIND: Syntax error")
    wanted = quoted[2].replace(b'""', b'"')
    rest = command._replace(tail=quoted[1] + b" " + quoted[3])
    switches = rest.switches(b"VCN")
    for path in rest.paths(0, len(rest.tail)) or [b""]:
        given = session.lines(session.read(session.find(path))) if path else session.input_lines()
        found = (
            b"[%d]%b" % (number, line) if b"N" in switches else line
            for number, line in enumerate(given, 1)
            # No line holds "", so FIND /C /V "" counts them all.
            if bool(wanted and wanted in line) != (b"V" in switches)
        )
        heading = [b"\r\n---------- " + path] if path else []
        if b"C" in switches:
            session.say(b": ".join([*heading, b"%d" % sum(1 for _ in found)]))
        else:
            for line in chain(heading, found):
                session.say(line)


def more(session: ShellSession, command: Command) -> None:
    for count, line in enumerate(session.input_lines()):
        if count and count % _PAGE == 0:
            session.con.pause(b"-- More --")
        session.say(line)
