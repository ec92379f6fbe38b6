"""Writes a program in any of the forms it can be read from, if it reads back the same."""

import os
from collections.abc import Iterator
from pathlib import Path

from basic.analysis.renumbering import Plan, Renumberer
from basic.base.codepages import Codepage
from basic.base.errors import BasicError, LoadError, UsageError
from basic.base.reporting import show, stdout_is_terminal, write_out
from basic.dos.host_files import replace_file
from basic.language.listings.loading import Loader, Notify
from basic.language.listings.reading import Reading
from basic.language.listings.resaving import unicode_line
from basic.language.program import formats
from basic.language.program.store import Program
from basic.language.syntax.lister import list_line
from basic.language.syntax.scanner import Lexeme, scan
from basic.language.syntax.tokens import BLANKS, LONGEST_LINE
from basic.language.values.formatting import literal_text
from basic.launch.finding import find
from basic.launch.target import Target

_SAVED_FORMS = {
    "ascii": formats.ascii_file,
    "tokenised": formats.tokenised_file,
    "protected": formats.protected_file,
}
FORMS = ("utf-8", *_SAVED_FORMS)
_TEXT_FORMS = ("utf-8", "ascii")


def convert_file(
    source: Path | Target,
    target: Path | None,
    to: str | None,
    force: bool,
    reading: Reading,
    notify: Notify,
    renumber: Plan | None = None,
) -> None:
    """Raises UsageError, LoadError and OutputError. With no `to`, renumbering keeps the form."""
    notes: list[str] = []
    found = source if isinstance(source, Target) else find(source, None, reading.codepage)
    source = found.path
    contents = found.read()
    _check_target(target, [found.origin, found.drive], force)
    if renumber:
        contents = Renumberer(str(source), reading, notify).renumber(contents, renumber)
        if not to and not (target is None and stdout_is_terminal()):
            _write(target, contents)
            return
    to = to or "utf-8"
    loader = Loader(reading, str(source), notes.append)
    program = loader.from_bytes(contents)
    given, codepage = reading.codepage, loader.codepage
    reading = loader.reading._replace(loose_keywords=False)  # as the result will be read
    lacking = [(row, c) for row in loader.sources.values() for c in row.text if c not in given]
    if lacking and to != "utf-8":  # the other forms cannot say what their code page is
        raise UsageError(
            f"{source}:{lacking[0][0].number}: code page {given.number} lacks {lacking[0][1]};"
            " replace it, or choose another with --codepage"
        )
    is_shown = target is None and stdout_is_terminal()
    if is_shown and to not in _TEXT_FORMS:
        raise UsageError(f"a {to} program is not for a terminal; name a file to write")
    if (data := _written(program, to, reading)) is None:
        raise UsageError(f"{source}: {_why_not(program, to, reading)}")
    if rounded := _rounded_lines(program, Loader(reading).from_bytes(data)):
        more = f" (and in {len(rounded) - 1} more)" if rounded[1:] else ""
        notes.append(
            f"{source}: a constant in line {rounded[0]} keeps only its listed digits{more}"
        )
    for note in notes:
        notify(note)
    if is_shown:
        show("\n".join(_unicode_lines(program, codepage, "◙")))
    else:
        _write(target, data)


def _check_target(target: Path | None, inputs: list[Path | None], force: bool) -> None:
    if target and os.path.lexists(target):
        if any(
            path and path.exists() and target.exists() and target.samefile(path) for path in inputs
        ):
            raise UsageError(f"{target} is the file being converted; name another")
        if not force:
            raise UsageError(f"{target} exists; --force replaces it")


def _write(target: Path | None, data: bytes) -> None:
    if target is None:
        write_out(data)
        return
    try:
        replace_file(target, data)
    except BasicError as error:
        raise UsageError(f"cannot write {error.hint or target}") from None


def _written(program: Program, form: str, reading: Reading) -> bytes | None:
    """The file, unless it would be read as another program."""
    for data in _spellings(program, form, reading.codepage):
        try:
            copy = Loader(reading).from_bytes(data)
        except LoadError:
            continue
        if copy.lines == program.lines or _meaning(copy) == _meaning(program):
            return data
    return None


def _spellings(program: Program, form: str, codepage: Codepage) -> Iterator[bytes]:
    if form in _SAVED_FORMS:
        yield _SAVED_FORMS[form](program)
        return
    # A line feed carries a line on to the next row, as in the original, if that reads back.
    for line_feed in ("\n\r", "◙"):
        lines = _unicode_lines(program, codepage, line_feed)
        end = "\r\n" if any("\n" in line for line in lines) else "\n"
        yield "".join(line + end for line in lines).encode()


def _unicode_lines(program: Program, codepage: Codepage, line_feed: str) -> list[str]:
    lines = (unicode_line(program, number, codepage) for number in program.numbers())
    return [line.replace("\n", line_feed) for line in lines]


def _meaning(program: Program) -> dict[int, list[object]]:
    """Each line's words and values, without the blanks that LIST may put between them."""
    return {number: [_as_listed(word) for word in scan(code)] for number, code in program.items()}


def _as_listed(word: Lexeme) -> tuple[str, object]:
    """A constant is the digits that LIST shows: other versions rounded its last bit otherwise."""
    if word.kind == "NUMBER":
        return word.kind, literal_text(*word.value)
    return word.kind, word.value.strip(BLANKS) if word.kind == "TEXT" else word.value


def _rounded_lines(program: Program, copy: Program) -> list[int]:
    def constants(code: bytes) -> list[object]:
        return [word.value for word in scan(code) if word.kind == "NUMBER"]

    return [n for n, code in program.items() if constants(code) != constants(copy.lines[n])]


def _why_not(program: Program, form: str, reading: Reading) -> str:
    for number, code in program.items():
        line = Program([(number, code)])
        if _written(line, form, reading) is None:
            others = [f"--to {other}" for other in FORMS if _written(program, other, reading)]
            fault, cure = _fault(number, code, form)
            return f"line {number} {fault}; {cure}" + (f", or use {others[0]}" if others else "")
    return f"as {form} it would be read as another program; choose another form with --to"


def _fault(number: int, code: bytes, form: str) -> tuple[str, str]:
    """What keeps a line out of a form, and the cure."""
    if form in _TEXT_FORMS and len(list_line(number, code)) > LONGEST_LINE:
        return f"is longer than {LONGEST_LINE} characters as text", "split it"
    if not code.strip():
        return "is empty, and would be dropped", "put REM in it"
    texts = b"".join(word.value for word in scan(code) if word.kind in ("STRING", "TEXT"))
    troublesome = b"\r\x1a" if form in _TEXT_FORMS else b"\x0b\x0c\r\x0e\x0f\x1c\x1d\x1f"
    if controls := [byte for byte in texts if byte in troublesome]:
        return f"has a control code that the {form} form cannot hold", f"write CHR$({controls[0]})"
    return f"would not read back the same as {form}", "type it again"
