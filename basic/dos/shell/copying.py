"""COPY. All the sources of a file are read before it is written, so a failure leaves it be."""

from collections.abc import Hashable
from contextlib import suppress
from typing import NamedTuple

from basic.base.errors import BasicError
from basic.dos import names
from basic.dos.con_device import CTRL_Z
from basic.dos.drives import DiskPlace
from basic.dos.shell.line import Command, CommandError
from basic.dos.shell.session import Gathered, ShellSession, text


class Operand(NamedTuple):
    path: bytes
    is_text: bool | None  # /A or /B, which holds for the name before it and all those after


class CopySource(NamedTuple):
    file: DiskPlace | str  # or a device
    is_text: bool | None

    @property
    def name(self) -> str:
        return self.file if isinstance(self.file, str) else self.file.path[-1]


def copy(session: ShellSession, command: Command) -> None:
    operands, target = _operands(command)
    copied = 0
    try:
        sources = [source for operand in operands for source in _expand(session, operand)]
        if not sources:
            missing = session.drives.codepage.decode(operands[0].path.upper())
            raise CommandError(f"{missing} File not found")
        is_many = len(sources) > 1 or _is_wild(operands[0].path)
        joins = len(operands) > 1 or (is_many and _is_one_file(session, target.path))
        for group in [sources] if joins else [[source] for source in sources]:
            for source in group if is_many else []:
                session.say(session.drives.codepage.encode(source.name))
            _write(session, group, target, joins)
            copied += 1
    except CommandError as failure:
        session.complain(failure)
    session.say(b"%9d File(s) copied" % copied)


def _operands(command: Command) -> tuple[list[Operand], Operand]:
    """The sources, which + joins, and the target."""
    command.switches(b"ABV")
    groups: list[list[Operand]] = []
    is_text, joined = None, False
    for word in command.words:
        if word.upper() in (b"/A", b"/B"):
            is_text = word.upper() == b"/A"
            if groups and not joined:
                groups[-1][-1] = groups[-1][-1]._replace(is_text=is_text)
        elif word == b"+":
            joined = bool(groups)
        elif not word.startswith(b"/"):
            if not joined:
                groups.append([])
            groups[-1].append(Operand(word, is_text))
            joined = False
    sources, *rest = groups or [[]]
    targets = [operand for group in rest for operand in group]
    if not sources or len(targets) > 1:
        raise CommandError("Invalid number of parameters")
    return sources, targets[0] if targets else Operand(b"", is_text)


def _is_wild(path: bytes) -> bool:
    return b"*" in path or b"?" in path


def _expand(session: ShellSession, operand: Operand) -> list[CopySource]:
    folder, mask = session.split(operand.path)
    if device := session.device(operand.path):
        return [CopySource(device, True)]
    files = session.directory.files(folder, mask or "*.*")
    return [CopySource(file, operand.is_text) for file in files]


def _is_one_file(session: ShellSession, path: bytes) -> bool:
    return bool(session.split(path)[1]) and not _is_wild(path) and not session.device(path)


def _destination(session: ShellSession, path: bytes, source: CopySource) -> DiskPlace | str:
    folder, mask = session.split(path)
    with session.failing_with("File creation error"):
        if mask and not names.has_wildcards(mask):
            return session.device(path) or session.drives.locate(path)
        place = folder / names.renamed(source.name, mask or "*.*")
        if isinstance(source.file, DiskPlace) and place.path[-1] == source.name:
            # Each folder numbers its own aliases, so a long name's namesake may have another.
            full_name = source.file.full_name
            namesake = folder.find(full_name)
            if namesake and namesake.full_name.casefold() == full_name.casefold():
                return namesake
        if place.stat() and names.fold(place.full_name) != place.path[-1]:
            session.tell_once(f"COPY keeps {place}, which only shares the alias {place.path[-1]}")
            raise CommandError("File creation error")
        return place


def _write(session: ShellSession, sources: list[CopySource], target: Operand, joins: bool) -> None:
    destination = _destination(session, target.path, sources[0])
    others = sources[1:] if joins else sources  # COPY A+B A adds to A
    if (own := _identity(destination)) and any(_identity(each.file) == own for each in others):
        raise CommandError("File cannot be copied onto itself")
    gathered = Gathered()
    for file, is_text in sources:
        if is_text is None:
            is_text = joins or isinstance(destination, str)
        gathered.add(text(session.read(file)) if is_text else session.read(file))
    data = gathered.getvalue()
    if isinstance(destination, str):
        session.store(destination, data)
        return
    session.store(destination, data + CTRL_Z if target.is_text else data)
    original = sources[0].file
    if not joins and isinstance(original, DiskPlace) and (status := original.stat()):
        with suppress(BasicError):  # the copy is good without its date
            destination.volume.set_modified(destination.path, status.modified)


def _identity(file: DiskPlace | str) -> Hashable:
    status = None if isinstance(file, str) else file.stat()
    return status and status.identity
