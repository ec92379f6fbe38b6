"""Running, loading, saving and chaining programs."""

import re
from typing import NoReturn

from basic.base.errors import BasicError, Break, Error, Finished
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Failure, Step
from basic.interpreter.runtime.binding.registry import ADDRESS, Judged, Junk, statement
from basic.interpreter.runtime.chaining import Common, common_names, forget_variables
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.editing import install, refuse_protected, store_line, warn
from basic.interpreter.runtime.error_trap import DIRECT_LINE
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.statements.listing import SAVED_AS_UNICODE, lines_to_delete, wants_unicode
from basic.language.listings.decoding import listing_text
from basic.language.listings.loading import is_saved_form
from basic.language.listings.mending import Mender
from basic.language.program import formats
from basic.language.program.store import START_ADDRESS, Program
from basic.language.syntax.cruncher import crunch
from basic.language.syntax.nodes import Node, Range, Token
from basic.language.syntax.tokens import LONGEST_LINE
from basic.language.values.types import STRING

EXTENSION = b"BAS"
_TEXT_WILL_NOT_LOAD = (
    "as text, this program will not load whole, for its → or ♪; SAVE it without ,A"
)
_LETTERS_NEED_TEXT = "only text can hold some of this program's letters; SAVE it without ,P"
_CUTS_TEXT_SHORT = rb"(?s)\x1a.|(?<!\n)\r(?!\n)"
_BINARY_FORMS = {None: formats.tokenised_file, "P": formats.protected_file}


@statement("run", junk=Junk.UNSEEN, jumps="JUMP", goes_on="never", skips_rest=True)
def run(binder: Binder, line: Token | None) -> Step:
    """Clear the variables and start the program, at a line if one is named."""
    machine = binder.machine

    def start() -> Statement:
        machine.clear()
        return _start_at(machine, None if line is None else line.value)

    return start


def _bind_name(binder: Binder, name: Node, is_faulty: bool = False) -> Evaluate:
    """The original opens a program's file before it reads on, and so before it meets a fault."""
    is_faulty = is_faulty or binder.statement.parsed.fault is not None
    return binder.value(name, Judged(STRING, _found) if is_faulty else STRING)


def _found(machine: Machine, name: bytes) -> bytes:
    if not machine.files.drives.device(name):
        machine.files.drives.existing(name, EXTENSION)
    return name


@statement("run_file", junk=Junk.REFUSED, delegates=True, goes_on="if it fails", files=(0,))
def run_file(binder: Binder, name: Node, option: str | None) -> Step:
    """Load a program and start it. With R, files stay open."""
    if option not in (None, "R"):
        return Failure(Error.SYNTAX, _bind_name(binder, name, is_faulty=True))
    machine, evaluate = binder.machine, _bind_name(binder, name)

    def load_and_start() -> Statement:
        _load(machine, evaluate(), close_files=not option)
        return _start_at(machine, None)

    return load_and_start


@statement("load", junk=Junk.REFUSED, delegates=True, goes_on="if it fails", files=(0,))
def load(binder: Binder, name: Node, option: str | None) -> Step:
    """Load a program."""
    if option:
        return run_file(binder, name, option)
    machine, evaluate = binder.machine, _bind_name(binder, name)

    def load_and_stop() -> NoReturn:
        _load(machine, evaluate(), close_files=True)
        raise Finished

    return load_and_stop


@statement("merge", junk=Junk.REFUSED, delegates=True, goes_on="seldom", files=(0,))
def merge(binder: Binder, name: Node) -> Step:
    """Add lines from a listing."""
    machine, evaluate = binder.machine, _bind_name(binder, name)

    def merge_and_stop() -> NoReturn:
        refuse_protected(machine)
        if _merge(machine, machine.files.read_whole(evaluate(), EXTENSION)):
            machine.clear()
        raise Finished

    return merge_and_stop


@statement("save", junk=Junk.REFUSED, files=(0,))
def save(binder: Binder, name: Node, form: str | None) -> Step:
    """Save tokenised, as text, or protected."""
    machine, evaluate = binder.machine, binder.value(name, STRING)
    if form not in ("A", *_BINARY_FORMS):
        return Failure(Error.SYNTAX, evaluate)

    def write() -> None:
        path = evaluate()
        is_refused = form == "A" and machine.program.protected
        if is_refused and not machine.files.drives.locate(path, EXTENSION).stat():
            # The original has made the file by the time it refuses.
            machine.files.write_whole(path, formats.END_OF_FILE, EXTENSION)
        if form != "P":
            refuse_protected(machine)
        _write(machine, path, form)
        if form == "A":  # it is a kind of LIST
            raise Finished

    return write


def _write(machine: Machine, path: bytes, form: str | None) -> None:
    from basic.language.listings import resaving

    program, settings, codepage = machine.program, machine.settings, machine.screen.codepage
    pack, start = _BINARY_FORMS.get(form), START_ADDRESS - settings.profile.workspace_saving
    data = pack(program, program.slack, start) if pack else formats.ascii_file(program)
    caveat = _TEXT_WILL_NOT_LOAD if not pack and re.search(_CUTS_TEXT_SHORT, data) else None
    is_foreign = wants_unicode(machine, path)
    if is_foreign and form == "P" and program.unspelt:
        raise BasicError(Error.ILLEGAL_FUNCTION_CALL, hint=_LETTERS_NEED_TEXT)
    if is_foreign and form != "P":
        data, caveat = resaving.unicode_file(program, codepage), None

    def adapt(old: bytes) -> tuple[bytes, bool]:
        """The original would put tokens in place of a listing that its owner edits as text."""
        if settings.as_original or not resaving.stays_text(old, codepage):
            return data, False
        if form == "P":
            return data, bool(old)
        text, is_lossy = resaving.resaved(program, old, settings.reading)
        return data if text is None else text, is_lossy

    is_as_planned = machine.files.write_whole(path, data, EXTENSION, adapt) is data
    if saved := machine.files.last_whole:
        machine.sources = [saved]
    if is_as_planned and is_foreign and form != "P":
        machine.host.notify(SAVED_AS_UNICODE)
    if is_as_planned and caveat:
        machine.host.notify(caveat)
    else:
        machine.saved_revision = program.revision


@statement("common", junk=Junk.UNSEEN, skips_rest=True)
def common(binder: Binder, *names: str) -> Step:
    """It is CHAIN that looks for these."""
    return lambda: None


@statement("chain", junk=Junk.REFUSED, delegates=True, goes_on="if it fails", files=(1,))
def chain(
    binder: Binder,
    merging: str | None,
    name: Node,
    line: Node | None,
    everything: str | None,
    drop: Range | None,
) -> Step:
    """Run another program, passing variables."""
    machine = binder.machine
    evaluate, start = _bind_name(binder, name), binder.optional(line, ADDRESS)
    if not (line or everything or drop) and binder.statement.span.lexemes[-1].value == ",":
        start = Failure(Error.MISSING_OPERAND)

    def hand_over() -> Statement:
        data, number = machine.files.read_whole(evaluate(), EXTENSION), start()
        dropped = drop and lines_to_delete(machine, drop, open_ended=False)
        common = Common(machine, None if everything else common_names(machine))
        try:
            if merging:
                _overlay(machine, data, dropped or None)
            else:
                _replace(machine, data, close_files=False)
        except BasicError:
            common.abandon()
            raise
        common.restore()
        if number and number not in machine.program.lines:
            # Reading a listing is like typing it, and has left no current line.
            line = None if is_saved_form(data) else DIRECT_LINE
            raise BasicError(Error.ILLEGAL_FUNCTION_CALL, line)
        return _start_at(machine, number or None)

    return hand_over


def _overlay(machine: Machine, data: bytes, dropped: tuple[int, int] | None) -> None:
    """CHAIN MERGE, which keeps the default types."""
    types = machine.default_types
    if dropped:
        machine.program.delete(*dropped)
        forget_variables(machine)
    if _merge(machine, data) or dropped:
        machine.clear(close_files=False)
    else:
        forget_variables(machine)
    machine.default_types = types


def _start_at(machine: Machine, line: int | None) -> Statement:
    machine.attention()
    return machine.code.start() if line is None else machine.code.at(line)


def _load(machine: Machine, name: bytes, close_files: bool) -> None:
    machine.files.flush()  # the program may be one that has just been written
    data = machine.files.read_whole(name, EXTENSION)
    machine.screen.codepage.start_afresh()
    _replace(machine, data, close_files)


def _replace(machine: Machine, data: bytes, close_files: bool) -> None:
    is_binary = is_saved_form(data)
    program = formats.read_binary(data, machine.program.in_memory())[0] if is_binary else Program()
    install(machine, program, close_files)
    machine.tracing, machine.chained_file = False, machine.files.last_read
    _note_source(machine)
    if is_binary:
        machine.line_files = dict.fromkeys(program.lines, str(machine.chained_file))
    else:
        _add_lines(machine, data)
        machine.saved_revision = machine.program.revision
        machine.clear_variables()


def _note_source(machine: Machine) -> None:
    source = machine.files.last_whole
    if source and all(it.path != source.path for it in machine.sources):
        machine.sources.append(source)
        machine.program_files.add(source.path)


def _merge(machine: Machine, data: bytes) -> int:
    listing = _listing(data)
    if machine.sources:
        _note_source(machine)
    return _add_lines(machine, listing)


def _listing(data: bytes) -> bytes:
    if is_saved_form(data):
        raise BasicError(Error.BAD_FILE_MODE)
    return data


def _add_lines(machine: Machine, data: bytes) -> int:
    """As if they were typed; gives their count. A bad line ends the run, and earlier ones stay."""
    program, settings, count = machine.program, machine.settings, 0
    mender = Mender(machine.screen.codepage, settings.reading.looseness)
    rows = mender.rows(*listing_text(data, mender.codepage))
    mender.report(file := str(machine.files.last_read), machine.host.notify)
    try:
        for row in rows:
            machine.glance()
            if len(row.text) > LONGEST_LINE:
                raise BasicError(Error.LINE_BUFFER_OVERFLOW)
            line, reserved = mender.encoded(row.text), settings.profile.keywords
            number, tokens = crunch(line, lambda it: warn(machine, it.message), True, reserved)
            if number is not None:
                machine.space.check_program(program.size + len(tokens))
                refuse_protected(machine)
                machine.current_line, count = number, count + 1
                store_line(program, number, tokens)
                machine.line_files[number] = file
                program.spell(number, mender.unspelt(row))
            elif tokens.strip():
                raise BasicError(Error.DIRECT_STATEMENT_IN_FILE)
    except BasicError as error:
        machine.clear()
        raise BasicError(error.code, DIRECT_LINE) from None
    except Break:
        machine.clear()
        raise
    return count
