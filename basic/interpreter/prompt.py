"""The interpreter as its user meets it: a program is run, and then the prompt takes over."""

import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import basic.interpreter.statements  # noqa: F401 - it fills the registry
from basic.base.errors import BasicError, Break, Error, Exit, Finished, Halt, Pause, Stop
from basic.interpreter.console.editor import EditingBreak
from basic.interpreter.runtime.binding.binder import bind_statement
from basic.interpreter.runtime.code import Statement
from basic.interpreter.runtime.editing import AutoNumber, EditLine, enter_line, install
from basic.interpreter.runtime.loop import Loop
from basic.interpreter.runtime.machine import Connect, Machine
from basic.interpreter.runtime.settings import Settings
from basic.interpreter.runtime.stack_guard import guard
from basic.language.listings.mending import as_typed
from basic.language.program.store import Program
from basic.language.syntax.cruncher import crunch, split_line_number
from basic.language.syntax.lister import list_line
from basic.language.syntax.tokens import LAST_LINE_NUMBER
from basic.pc.host import Host

BANNER = b"pybasic: GW-BASIC 3.23 in Python\r%d Bytes free\r"
# The original takes these glyphs for the token of a number, and loses the line that one starts.
_NUMBER_TOKEN = re.compile(rb"[ \t\n]*[\x0f\x11-\x1a]")
_HINTS = {
    **dict.fromkeys((b"EXIT", b"QUIT"), "to leave GW-BASIC, type SYSTEM"),
    b"HELP": 'GW-BASIC has no HELP; try FILES, LOAD "NAME", LIST and RUN, SYSTEM to leave, or'
    " pybasic --help",
}


class _FaultyLine(EditLine):
    """Unlike EDIT's, it is offered after an Ok."""


class Interpreter:
    """`error` is the untrapped error that ended the last command, if one did.

    `line` is the number of the line at which that command stopped, whatever stopped it.
    """

    def __init__(self, host: Host, settings: Settings, connect: Connect | None = None) -> None:
        self.machine = Machine(host, settings, bind_statement, connect)
        self.machine.code.add_instrument(partial(guard, self.machine))
        self.explain: Callable[[Machine, BasicError], object] = lambda machine, error: None
        host.mend = self.mend
        self.error: BasicError | None = None
        self.line: int | None = None
        self.ran_out_of_keys = self.is_at_ok = False
        self.lines_entered = 0
        self._interrupted = self._stays = False
        self._edited_revision = -1
        self._offered_until = -1  # the count of waits up to which an offered line is untouched
        self._request: AutoNumber | EditLine | None = None

    @property
    def unsaved(self) -> bool:
        """Whether the user has made changes that are in no file. A program's own do not count."""
        machine = self.machine
        return bool(machine.program.lines) and self._edited_revision > machine.saved_revision

    def run(self, program: Program | None, stay: bool) -> Exit:
        """Runs `program`. If there is none, or if `stay`, the prompt goes on until SYSTEM."""
        self._stays = stay or program is None
        return self._run_to_end(self._greet if program is None else partial(self.start, program))

    def run_on(self) -> Exit:
        """Goes on with `run`, after a Pause."""
        return self._run_to_end(self._carry_out)

    def _run_to_end(self, begin: Callable[[], None]) -> Exit:
        is_paused = False
        try:
            begin()
            if self._stays:
                self.prompt()
            reason = self.outcome
        except Halt as halt:
            reason = halt.reason
            self.ran_out_of_keys = reason is Exit.WANTED_KEY
        except Pause:
            is_paused = True
            raise
        finally:
            flushed = is_paused or self.shut_down()
        return reason if flushed else Exit.ERROR

    @property
    def outcome(self) -> Exit:
        """How the last command ended."""
        if self._interrupted:
            return Exit.INTERRUPTED
        return Exit.ERROR if self.error else Exit.ENDED

    @property
    def loop(self) -> Loop:
        """That of the last command."""
        return self._command[0]

    def load(self, program: Program, origin: Path | None = None) -> None:
        install(self.machine, program)
        if origin:
            self.machine.files.drives.prefer(origin)
        if origin and program.source:
            self.machine.sources = [program.source]
            self.machine.files.backups.remember(origin, program.source.data)

    def reload(self, program: Program, origin: Path) -> None:
        """While a command is being typed. Enter on an offered line would bring back the old one."""
        self.machine.space.check_program(program.size)
        program.warnings.clear()
        self.load(program, origin)
        if self.machine.host.waits <= self._offered_until:
            self.machine.editor.withdraw()

    def mend(self, text: str) -> str:
        """A paste, a pipe or a line from the API, mended as a file would be."""
        machine = self.machine
        return as_typed(
            text, machine.screen.codepage, machine.settings.reading.looseness, machine.host.notify
        )

    def obey(self, line: bytes) -> Exit:
        """Takes one line as the prompt would, without showing it."""
        self.error, self.line, self._interrupted = None, None, False
        if statement := self._enter(line):
            self.execute(statement)
        self.machine.files.flush()
        return self.outcome

    def start(self, program: Program) -> None:
        try:
            self.load(program, self.machine.settings.origin)
        except BasicError as error:
            self._report(error)
        else:
            self.execute(self.machine.code.start())

    def shut_down(self) -> bool:
        """Closes the files. False if some of their data could not be written."""
        try:
            with ExitStack() as closing:
                closing.callback(self.machine.files.shut_down)
                if self.machine.processor:
                    self.machine.processor.close()
        except BasicError as error:
            self.machine.host.notify(error.hint or f"{error.message} while closing a file")
            return False
        return True

    def execute(self, start: Statement) -> None:
        """Runs from `start` until the prompt is due, and reports any error or break."""
        self.error, self._interrupted = None, False
        self._command: tuple[Loop, Statement, int]
        self._command = Loop(self.machine, start), start, self.machine.program.revision
        self._carry_out()

    def resume(self) -> Exit:
        """Goes on with the line that `obey` was given, after a Pause."""
        self._carry_out()
        self.machine.files.flush()
        return self.outcome

    def _carry_out(self) -> None:
        loop, start, revision = self._command
        try:
            loop.run()
        except (AutoNumber, EditLine) as request:
            if isinstance(request, AutoNumber):
                self.machine.auto_line = request.number
            self._request = request
        except Finished:
            pass
        except Break as stop:
            self._interrupted = not isinstance(stop, Stop)
            self.machine.speaker.silence()
            is_editing = isinstance(stop, EditingBreak)
            if is_editing:
                self.machine.auto_line = None
            self._say(b"Break", stop.line, marked=not is_editing)
        except BasicError as error:
            self._report(error)
        finally:
            last = self.machine.last_statement or start
            self.line = self.error.line if self.error else last.line.number
        with suppress(BasicError):  # the paper has failed before, and that was reported
            self.machine.files.printer.finish_line()
        self._offer_faulty_line()
        if revision != self.machine.program.revision and _is_edit(start):
            self._edited_revision = self.machine.program.revision

    def prompt(self) -> None:
        """Takes commands until the host halts it. Running out of keys here is no failure."""
        while True:
            self.line = None
            try:
                statement = self._next_command()
            except Halt as halt:
                if halt.reason is Exit.WANTED_KEY:
                    self.ran_out_of_keys = True
                    return
                raise
            self.execute(statement)

    def _next_command(self) -> Statement:
        """Says Ok, and stores numbered lines until there comes one without a number."""
        machine = self.machine
        is_ready = False
        while True:
            request, self._request = self._request, None
            if not is_ready and (request is None or self.error or isinstance(request, _FaultyLine)):
                self._say_ok()
            is_ready = True
            try:
                if statement := self._enter(self._read_line(request)):
                    return statement
            except Break:
                machine.auto_line, is_ready = None, machine.auto_line is None
            except BasicError as error:
                return machine.code.failing(error.code)  # a trap left set catches it too

    def _enter(self, line: bytes) -> Statement | None:
        """Stores a numbered line, or gives the first statement of a command."""
        self.lines_entered += bool(line.strip())
        number, tokens = crunch(line, self._warn, reserved=self.machine.pc.profile.keywords)
        if number is not None:
            enter_line(self.machine, number, tokens)
            self._edited_revision = self.machine.program.revision
        elif line.strip():
            if hint := _HINTS.get(line.strip().upper()):
                self.machine.host.notify(hint)
            return self.machine.code.direct(tokens)
        return None

    def _read_line(self, request: AutoNumber | EditLine | None) -> bytes:
        machine, prompt = self.machine, self._auto_prompt()
        lines = machine.program.lines
        if isinstance(request, EditLine) and (tokens := lines.get(request.number)) is not None:
            text, position = list_line(request.number, tokens), request.position(tokens)
            if not request.number and tokens.startswith(b" "):  # only LIST hides line 0's blank
                text, position = b"0 " + text[1:], position and position + 1
            machine.editor.edit(text + prompt, position)
            self._offered_until = machine.host.waits + 1
        else:
            machine.console.write(prompt)
        self.is_at_ok = True
        try:
            text = machine.editor.read_command()
        finally:
            self.is_at_ok = False
        if _NUMBER_TOKEN.match(text):
            return b":"
        return self._follow_auto(text, prompt) if prompt else text

    def _auto_prompt(self) -> bytes:
        """The number that AUTO offers, if it is on. A star warns that the line exists."""
        number = self.machine.auto_line
        if number is None:
            return b""
        return b"%d%s" % (number, b"*" if number in self.machine.program.lines else b" ")

    def _follow_auto(self, text: bytes, prompt: bytes) -> bytes:
        """Only a numbered line moves AUTO on. A number alone leaves its line as it is."""
        if text.startswith(prompt):
            text = prompt[:-1] + b" " + text[len(prompt) :]
        number, rest = split_line_number(text)
        if number is not None:
            following = number + self.machine.auto_step
            self.machine.auto_line = following if following <= LAST_LINE_NUMBER else None
        return text if rest.strip() else b""

    def _greet(self) -> None:
        console = self.machine.console
        console.show_keys(self.machine.keys.macros)
        console.write(BANNER % self.machine.heap.free)

    def _say_ok(self) -> None:
        with suppress(BasicError):  # a full disk shows when the file is closed
            self.machine.files.flush()
        self._say(b"Ok", None)

    def _warn(self, error: BasicError) -> None:
        self.machine.console.write(error.message.encode() + b"\r")

    def _report(self, error: BasicError) -> None:
        self.error = error
        self._say(error.message.encode(), error.line)
        self.explain(self.machine, error)

    def _offer_faulty_line(self) -> None:
        """The prompt goes by ERR, so a Syntax error that was trapped but never resumed counts."""
        errors = self.machine.errors
        if errors.code == Error.SYNTAX:
            errors.code, error = 0, errors.error
            if error and error.line is not None and not self.machine.program.protected:
                self._request = _FaultyLine(error.line, error.offset or None)

    def _say(self, message: bytes, line: int | None, marked: bool = True) -> None:
        console = self.machine.console
        console.start_line()
        console.write_message(message + (b"" if line is None else b" in %d" % line), marked)


def _is_edit(start: Statement) -> bool:
    keywords = {statement.span.keyword for statement in start.line.statements}
    return start.line.number is None and not keywords.isdisjoint({"DELETE", "MERGE", "RENUM"})
