"""What is done with one program. Each step leaves a file, so that it is done only once."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from basic.base.errors import Exit, LoadError
from basic.hosts.headless import unheard
from basic.launch import builder
from basic.launch.choices import Choices
from basic.testing.cases import Case
from basic.testing.contents import read_drive, read_text
from basic.testing.differences import differences
from basic.testing.outcome import Outcome, run_case
from basic.testing.switches import read_switches
from basic.testing.update import Pins, changes_for, replace_parts
from dev.collection.keys import best_keys
from dev.record import record

IDENTICAL, ON_PURPOSE, DIFFERENT = "identical", "identical with --as-original", "different"
_LARGEST_FOLDER = 8_000_000  # bytes, beyond which the folders within it are left out
_PATIENCE, _BRIEF_PATIENCE, _OUR_PATIENCE = 30, 3, 60  # seconds
_CYCLES, _OTHER_CYCLES = 2000, 5000
_LOADING_ERRORS = (
    "Direct statement in file|Line buffer overflow|Undefined line number|Bad file mode"
)
_NOT_LOADED = re.compile(rf"^({_LOADING_ERRORS}|Out of memory|Syntax error)\nOk\n", re.MULTILINE)
_FILE_BUFFER = 128


def verdict_on(program: Path, case: Case) -> str:
    """Its first line is the kind. One that is none of the three above says why it has no score."""
    if not case.has(".keys"):
        _lay_out(program, case)
        _find_keys(case)
    if not case.has(".png", ".unrecorded"):
        _record(case)
    return read_text(case.part(".unrecorded")) or _compare(case)


def _lay_out(program: Path, case: Case) -> None:
    files = case.part(".files")
    shutil.rmtree(files, ignore_errors=True)
    files.unlink(missing_ok=True)
    case.head.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(program, case.head)
    if sum(path.stat().st_size for path in program.parent.rglob("*")) < _LARGEST_FOLDER:
        files.symlink_to(program.parent)
        return
    files.mkdir()
    for path in filter(Path.is_file, program.parent.iterdir()):
        (files / path.name).symlink_to(path)


def _find_keys(case: Case) -> None:
    try:
        _, settings = builder.from_contents(Choices(), case.head.read_bytes(), "", unheard)
        if settings.profile.name == "tandy":
            case.part(".switches").write_text("--machine tandy\n")
        keys, share = best_keys(case)
    except LoadError:
        keys, share = "", 0
    case.part(".reach").write_text(f"{share:.3f}\n")
    case.part(".keys").write_bytes(keys.encode())


def _record(case: Case) -> None:
    _stop_short_of_system(case)
    seems_endless = not float(read_text(case.part(".reach")))  # explore found no place to stop
    try:
        recording = record(
            case, _BRIEF_PATIENCE if seems_endless else _PATIENCE, _CYCLES, after_system=True
        )
        replace_parts(case, changes_for(case, recording, Pins()))
    except ValueError as cause:
        case.part(".unrecorded").write_text(str(cause))


def _stop_short_of_system(case: Case) -> None:
    """SYSTEM may clear the screen, so the key that leads there is not typed."""
    keys = read_text(case.part(".keys"))
    if keys and _run(case).ending == "by SYSTEM":
        case.part(".keys").write_bytes(re.sub(r"(\{[^{}]*\}|\{\{|.|\n)\Z", "", keys).encode())


def _compare(case: Case) -> str:
    if not (faults := _faults(case)):
        return IDENTICAL
    if not case.has(".trusted") and (doubt := _doubt(case)):
        case.part(".unrecorded").write_text(doubt)
        return doubt
    case.part(".trusted").touch()
    return "\n".join([DIFFERENT if _faults(case, as_original=True) else ON_PURPOSE, *faults])


def _doubt(case: Case) -> str:
    """Why the recording is not the program's one result, if it is not."""
    with suppress(ValueError):
        if _NOT_LOADED.search(record(case._replace(variant="no-keys"), _PATIENCE, _CYCLES).screen):
            return "the original cannot load it"
    with suppress(ValueError):
        if changes_for(case, record(case, 3 * _PATIENCE, _OTHER_CYCLES, after_system=True), Pins()):
            return "the original ends otherwise at another speed"
    return ""


def _run(case: Case, as_original: bool = False) -> Outcome:
    choices = read_switches(case)
    reading = choices.reading._replace(as_original=as_original)
    return run_case(case, _OUR_PATIENCE, choices._replace(reading=reading))


def _faults(case: Case, as_original: bool = False) -> list[str]:
    try:
        outcome = _run(case, as_original)
    except LoadError as refusal:
        return [str(refusal)]
    if outcome.exit is Exit.TIMEOUT:
        return ["pybasic never waits for a key"]
    recorded = read_drive(case.part(".out"))
    files = {name: _as_stopped(data, recorded.get(name)) for name, data in outcome.files.items()}
    outcome = outcome._replace(files=files)
    if outcome.ending == "by SYSTEM" and not outcome.is_text:
        # The original went back to DOS's text mode, so only its files and printout are left.
        screen, png = read_text(case.part(".txt")), case.part(".png").read_bytes()
        outcome = outcome._replace(screen=screen, png=png)
    faults = list(differences(case, outcome, draws=False))
    if outcome.printer and not case.has(".printer"):
        faults.append("the original prints nothing")
    return faults


def _as_stopped(ours: bytes, theirs: bytes | None) -> bytes:
    """The recorder ends BASIC with its files open, and so loses each one's last buffer."""
    if theirs is None or theirs.endswith(b"\x1a") or not ours.startswith(theirs):
        return ours
    return theirs if len(ours) - len(theirs) <= _FILE_BUFFER + 1 else ours
