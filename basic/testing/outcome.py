"""Runs a case on scratch drives, and gathers what it leaves behind."""

import tempfile
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from basic.base.errors import BasicError, Error, Exit, Halt
from basic.dos.host_folder import HostFolder
from basic.hosts.headless import Messages
from basic.instruments.coverage.probe import Probe
from basic.instruments.coverage.tally import Tally
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.code import Statement
from basic.language.listings.loading import read_file
from basic.launch import builder
from basic.launch.choices import Choices
from basic.pc.video import png
from basic.testing import contents
from basic.testing.cases import Case
from basic.testing.scratch import Scratch, Siblings, out_prefix
from basic.testing.sound import ListeningHost
from basic.testing.summary import facts
from basic.testing.wording import Wording, of_run

CLOCK = datetime(1987, 6, 15, 12, 0, 7)
WELL, OUT_OF_KEYS, AN_ERROR = "normally", "out of keys", "error"
_SET_UP_FAULTS = {
    Error.FILE_NOT_FOUND: "does NAME.files/ lack a file?",
    Error.PATH_NOT_FOUND: "does NAME.files/ lack a folder, or NAME.switches a --mount?",
    Error.DISK_NOT_READY: "does NAME.switches lack a --mount?",
    Error.DEVICE_UNAVAILABLE: "does it need a drive or a device that the case lacks?",
    Error.ADVANCED_FEATURE: "does NAME.switches lack a --machine?",
}


class Outcome(NamedTuple):
    exit: Exit
    screen: str
    is_text: bool
    png: bytes
    transcript: str
    files: dict[str, bytes]  # those written or changed
    printer: bytes = b""
    sound: str = ""
    facts: list[str] | None = None  # for the summary; a recording of the original has none
    warning: str = ""  # if it ended in a way that may not be meant
    coverage: Tally | None = None
    line: int | None = None  # at which the run stopped
    messages: tuple[str, ...] = ()  # pybasic's own
    wording: Wording = Wording()  # the parts of the transcript that are not results
    ending: str = WELL  # of the program, in the summary's words
    is_empty: bool = False  # no program was loaded
    types_at_ok: bool = True  # the keys that are left over
    doubts: tuple[str, ...] = ()  # about the case's set-up


class _WatchedInterpreter(Interpreter):
    """Notes how the program ended, and then each command that left-over keys typed."""

    endings: tuple[tuple[str, int | None], ...] = ()
    types_at_ok = True
    has_dropped_keys = False

    def prompt(self) -> None:
        host = self.machine.host
        if not self.types_at_ok and isinstance(host, ListeningHost):
            self.has_dropped_keys = bool(host.typist)
            host.forget_keys()
        super().prompt()

    def execute(self, start: Statement) -> None:
        try:
            super().execute(start)
        except Halt as halt:
            ending = OUT_OF_KEYS if halt.reason is Exit.WANTED_KEY else "by SYSTEM"
            self.endings += ((ending, self.line),)
            raise
        self.endings += ((self._ending(), self.line),)

    def _ending(self) -> str:
        if self.error:
            return f"{AN_ERROR} {self.error.code}, {self.error}"
        if self.outcome is Exit.INTERRUPTED:
            return "by Ctrl+Break"
        last = self.machine.last_statement
        return "by STOP" if last and last.span.keyword == "STOP" else WELL


def run_case(
    case: Case,
    timeout: float,
    choices: Choices,
    coverage: bool = False,
    siblings: Siblings | None = None,
    types_at_ok: bool = True,
) -> Outcome:
    messages = Messages()
    name, data = str(case.program), read_file(case.program)
    program, settings = builder.from_contents(choices, data, name, messages)
    transcript: list[str] = []
    keys, paper = contents.read_text(case.part(".keys")), bytearray()
    host = ListeningHost(
        keys, start=CLOCK, timeout=timeout, output=transcript.append, notes=messages
    )
    with tempfile.TemporaryDirectory(prefix="pybasic-") as folder:
        scratch = Scratch(case, choices, Path(folder).resolve(), program)
        watches = {drive[0]: _DriveWatch(*drive) for drive in sorted(scratch.drives.items())}
        settings = scratch.settled(settings)._replace(printer=paper)
        interpreter = builder.switch_on(host, settings, kind=_WatchedInterpreter)
        assert isinstance(interpreter, _WatchedInterpreter)
        interpreter.explain = lambda machine, error: None  # it would search the user's folders
        interpreter.types_at_ok = types_at_ok
        answers, doubts = _note_answers(interpreter, transcript), _note_doubts(interpreter, case)
        volume = interpreter.machine.files.drives.volumes["C"]
        if case.program != case.head and not scratch.folder and isinstance(volume, HostFolder):
            # Each is copied when it is asked for: a class's answers are many, and need none.
            called, home = (siblings or Siblings()).called, case.program.parent
            volume.supply = lambda name: watches["C"].admit(scratch.bring(called(name, home)))
        probe = Probe(interpreter.machine, case.program, scratch.originals) if coverage else None
        reason = interpreter.run(program, stay=True)
        written = {
            name: data for watch in watches.values() for name, data in watch.written().items()
        }
        changes = [fact for watch in watches.values() for fact in watch.changes()]
    if reason is Exit.WANTED_KEY and (cause := host.unfinished_answer()):
        messages(cause)
    screen = host.screen
    source = screen.codepage.decode(b"".join(interpreter.machine.program.lines.values()))
    if interpreter.has_dropped_keys:
        messages("some keys were left over, and were not typed")
    (ending, line), *later = interpreter.endings or [(f"{AN_ERROR}, {interpreter.error}", None)]
    then = [f"then at Ok: {last}" for last, _ in later[-1:] if last != WELL]
    return Outcome(
        reason,
        screen.text(),
        screen.mode.is_text,
        png.encode(*screen.picture()),
        "".join(transcript),
        written,
        bytes(paper),
        "".join(host.heard),
        [f"ended: {ending}", *then, *changes],
        _warning(ending, line) or (_warning(*later[-1]) if later else ""),
        probe.tally if probe else None,
        interpreter.line,
        tuple(messages),
        Wording() if reason is Exit.TIMEOUT else of_run(transcript, answers, source),
        ending,
        not (interpreter.endings and program and program.lines),
        types_at_ok,
        tuple(doubts.values()) if "the program traps" not in "".join(messages) else (),
    )


def _note_answers(interpreter: Interpreter, transcript: list[str]) -> set[int]:
    """It will hold the place in the transcript of each answer to an INPUT."""
    editor, places = interpreter.machine.editor, set[int]()
    read_answer = editor.read_answer

    def read(is_direct: bool = False) -> bytes:
        place = len(transcript)
        try:
            return read_answer(is_direct)
        finally:
            transcript.extend([""] * (len(transcript) == place))
            places.add(place)

    editor.read_answer = read  # type: ignore[method-assign]
    return places


def _note_doubts(interpreter: Interpreter, case: Case) -> dict[int, str]:
    """It will hold, by code, the first trapped error of each kind that a set-up can cause."""
    errors, doubts = interpreter.machine.errors, dict[int, str]()
    note_error = errors.note

    def note(error: BasicError, statement: Statement) -> None:
        note_error(error, statement)
        # To KILL a file that may not be there, or to raise an error, is the program's own idea.
        is_meant = statement.span.keyword in ("KILL", "ERROR")
        if error.code in _SET_UP_FAULTS and errors.handler and not (errors.failed or is_meant):
            advice = _SET_UP_FAULTS[Error(error.code)].replace("NAME", case.head.stem)
            doubts.setdefault(error.code, f"it trapped {error}; {advice}")

    errors.note = note  # type: ignore[method-assign]
    return doubts


def _warning(ending: str, line: int | None) -> str:
    if ending == OUT_OF_KEYS:
        return "it ends by running out of keys" + ("" if line is None else f", in line {line}")
    is_error = ending.startswith(AN_ERROR)
    return f"it ends in a BASIC error: {ending.partition(', ')[2]}" if is_error else ""


class _DriveWatch:
    """Compares a drive with how it was when this was made."""

    def __init__(self, letter: str, folder: Path) -> None:
        self._letter, self._folder = letter, folder
        self._files, self._folders = contents.fingerprints(folder), contents.folders_below(folder)

    def admit(self, files: list[Path]) -> bool:
        """These, in the root, count as having been there all along. Whether there are any."""
        self._files |= {path.name.upper(): contents.fingerprint(path) for path in files}
        return bool(files)

    def written(self) -> dict[str, bytes]:
        changed = contents.read_changes(self._folder, self._files)
        return {out_prefix(self._letter) + name: data for name, data in changed.items()}

    def changes(self) -> list[str]:
        files, folders = contents.files_below(self._folder), contents.folders_below(self._folder)
        kinds = {
            "deleted": self._files.keys() - files.keys(),
            "made folder": folders - self._folders,
            "removed folder": self._folders - folders,
        }
        drive = "" if self._letter == "C" else f"{self._letter}:"
        return [f for kind, names in kinds.items() for f in facts(kind, (drive + n for n in names))]
