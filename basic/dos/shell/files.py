"""DEL, REN, CD, MD and RD."""

from basic.dos import names
from basic.dos.shell.line import Command, CommandError
from basic.dos.shell.session import ShellSession

_NOT_RENAMED = "Duplicate file name or File not found"


def delete(session: ShellSession, command: Command) -> None:
    command.switches(b"")
    (path,) = command.paths(1, 1)
    folder, mask = session.split(path)
    mask = mask or "*.*"
    if _fits_everything(mask) and not _is_sure(session):
        return
    doomed = session.directory.files_to_change(folder, mask)
    if not doomed:
        raise CommandError("File not found")
    with session.failing_with("Access denied"):
        session.directory.delete_all(doomed)


def _fits_everything(mask: str) -> bool:
    return names.renamed("????????.???", mask) == "????????.???"


def _is_sure(session: ShellSession) -> bool:
    while True:
        answer = session.ask(b"Are you sure (Y/N)?")[:1].upper()
        if answer in (b"Y", b"N") or session.input is not None:
            return answer == b"Y"


def rename(session: ShellSession, command: Command) -> None:
    old, new = command.paths(2, 2)
    folder, mask = session.split(old)
    wanted = session.drives.codepage.decode(new)
    if "\\" in wanted or ":" in wanted:
        raise CommandError("Invalid parameter")
    sources = session.directory.files_to_change(folder, mask) if mask else []
    if not sources:
        raise CommandError(_NOT_RENAMED)
    with session.failing_with(_NOT_RENAMED):
        for source in sources:
            session.con.glance()
            session.directory.move(source, folder / names.renamed(source.path[-1], wanted))


def change_folder(session: ShellSession, command: Command) -> None:
    path = b"".join(command.paths(0, 1))
    letter = session.drive_of(path)
    if not path or path[1:] == b":":
        session.say(session.drives.current_folder(letter))
        return
    with session.failing_with("Invalid directory"):
        session.drives.change_folder(path)


def make_folder(session: ShellSession, command: Command) -> None:
    with session.failing_with("Unable to create directory"):
        session.directory.make_folder(*command.paths(1, 1))


def remove_folder(session: ShellSession, command: Command) -> None:
    with session.failing_with("Invalid path, not directory,\r\nor directory not empty"):
        session.directory.remove_folder(*command.paths(1, 1))
