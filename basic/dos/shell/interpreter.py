"""COMMAND.COM: runs a line, joining its commands to each other and to files."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from basic.dos.con_device import device_writer
from basic.dos.shell import copying, files, filters, listing, system
from basic.dos.shell.line import Command, CommandError, Pipeline, parse
from basic.dos.shell.session import Gathered, ShellSession

COMMANDS: dict[bytes, Callable[[ShellSession, Command], None]] = {
    b"CD": files.change_folder,
    b"CHDIR": files.change_folder,
    b"CLS": system.clear_screen,
    b"COPY": copying.copy,
    b"DATE": system.set_date,
    b"DEL": files.delete,
    b"DIR": listing.list_folder,
    b"ECHO": system.echo,
    b"ERASE": files.delete,
    b"EXIT": system.leave,
    b"FIND": filters.find,
    b"MD": files.make_folder,
    b"MKDIR": files.make_folder,
    b"MORE": filters.more,
    b"PAUSE": system.pause,
    b"RD": files.remove_folder,
    b"REM": system.remark,
    b"REN": files.rename,
    b"RENAME": files.rename,
    b"RMDIR": files.remove_folder,
    b"SET": system.set_variable,
    b"SORT": filters.sort,
    b"TIME": system.set_time,
    b"TYPE": filters.show_file,
    b"VER": system.version,
    b"VOL": listing.show_volume,
}


def run(session: ShellSession, line: bytes, environment: Mapping[bytes, bytes]) -> None:
    """Runs `line` or, if it is empty, what is typed until EXIT. SET changes only a copy."""
    session.environment, session.finished = dict(environment), False
    if line:
        _run_line(session, line)
        return
    session.con.write(b"\r\nType EXIT to return to BASIC.\r\n")
    while not session.finished:
        _run_line(session, session.con.ask(f"\r\n{session.drives.current}>".encode()))


def _run_line(session: ShellSession, line: bytes) -> None:
    session.has_failed = False
    with _complaining(session):
        pipeline = parse(line)
        # Before any file is opened, so that PROGRAM > RESULTS does not wipe out the results.
        for command in pipeline.commands:
            _refuse_unknown(session, command)
        source = pipeline.source
        piped = None if source is None else session.read(session.find(source))
        with _output(session, pipeline) as write:
            *earlier, last = pipeline.commands
            for command in earlier:
                pipe = Gathered()
                _run_command(session, command, piped, pipe.add)
                piped = pipe.getvalue()
            _run_command(session, last, piped, write)


def _refuse_unknown(session: ShellSession, command: Command) -> None:
    name, tail = command
    if name in COMMANDS or _is_drive(command) or not (name or tail):
        return
    program = session.drives.codepage.decode((name + tail).split()[0].upper())
    session.tell_once(f"SHELL cannot run {program}: it has DOS's own commands, and runs no program")
    raise CommandError("Bad command or file name")


def _is_drive(command: Command) -> bool:
    return command.name[1:] == b":" and not command.tail.strip()


def _run_command(
    session: ShellSession, command: Command, piped: bytes | None, write: Callable[[bytes], None]
) -> None:
    session.input, session.write = piped, write
    with _complaining(session):
        if _is_drive(command):
            session.drives.current = session.drive_of(command.name)
        elif command.name:
            COMMANDS[command.name](session, command)


@contextmanager
def _output(session: ShellSession, pipeline: Pipeline) -> Iterator[Callable[[bytes], None]]:
    """A file gets its contents at the end, so SORT <A >A works, and a failure or Break keeps it."""
    path = b"CON" if pipeline.target is None else pipeline.target
    with session.failing_with("File creation error"):
        if device := session.device(path):
            yield device_writer(device, session.con, session.spool)
            return
        target = session.drives.locate(path)
        status = target.stat()
        session.directory.refuse_open(status)
        # As in DOS, the file is there before the command runs, and DIR lists it.
        session.drives.open(target, "r+b" if status else "wb").close()
    gathered = Gathered()
    yield gathered.add
    if session.has_failed:
        return
    if pipeline.appends:
        session.append(target, gathered.getvalue())
    else:
        session.store(target, gathered.getvalue())


@contextmanager
def _complaining(session: ShellSession) -> Iterator[None]:
    try:
        with session.failing_with("General Failure"):
            yield
    except CommandError as failure:
        session.complain(failure)
