"""DIR and VOL. Programs read DIR's lines by column, so they are exactly those of MS-DOS 3.3."""

from basic.dos import names, stamps
from basic.dos.shell.line import Command
from basic.dos.shell.session import ShellSession
from basic.dos.volume import Stat

_ACROSS = 5  # names to a line, with /W
_PAGE = 23  # lines between pauses, with /P


def show_volume(session: ShellSession, command: Command) -> None:
    _heading(session, session.drive_of(b"".join(command.paths(0, 1))))


def list_folder(session: ShellSession, command: Command) -> None:
    switches, path = command.switches(b"WP"), b"".join(command.paths(0, 1))
    _heading(session, session.drive_of(path))
    folder, mask = session.split(path)
    session.say(b" Directory of  " + session.drives.spell(folder))
    session.say()
    entries = session.directory.entries(folder, _completed(mask))
    if not entries:  # no failure: DIR >LIST must not leave an earlier list for a program to read
        session.con.write(b"File not found\r\n")
        return
    if b"W" in switches:
        shown = [_name(name) for name in entries]
        rows = ["\t".join(shown[at : at + _ACROSS]) for at in range(0, len(shown), _ACROSS)]
    else:
        rows = [_name(name) + _details(status) for name, status in entries.items()]
    for count, row in enumerate(rows, 1):
        session.say(session.drives.codepage.encode(row))
        if b"P" in switches and count % _PAGE == 0:
            session.con.pause()
    free = session.directory.free_bytes(folder.letter)
    session.say(b"%9d File(s) %9d bytes free" % (len(entries), free))


def _heading(session: ShellSession, letter: str) -> None:
    session.say()
    session.say(f" Volume in drive {letter} has no label".encode())


def _completed(mask: str) -> str:
    """To DIR alone, a part that is left out means any: GAME is GAME.*, and .BAS is *.BAS."""
    stem, dot, extension = mask.partition(".")
    return f"{stem or '*'}.{extension if dot else '*'}"


def _name(name: str) -> str:
    padded = names.padded(name)
    return f"{padded[:8]} {padded[8:]}"


def _details(status: Stat) -> str:
    """What follows the name in "COMMAND  COM    25307   3-17-87  12:00p"."""
    at = stamps.moment(status.modified)
    size = " <DIR>   " if status.is_folder else f"{status.size:9}"
    time = f"{at.hour % 12 or 12:2}:{at.minute:02}{'a' if at.hour < 12 else 'p'}"
    return f"{size}  {at.month:2}-{at.day:02}-{at.year % 100:02}  {time}"
