"""The debugger's commands. Each one's docstring is its help."""

import re
from collections.abc import Callable, Iterable
from enum import Enum, auto

from basic.api.debugging import views
from basic.api.debugging.hosted import HostedDebugger
from basic.base.errors import BasicError, UsageError
from basic.instruments.inspection.looking import Look, shown
from basic.instruments.inspection.stepping import Stepper, stack_lines
from basic.interpreter.runtime.machine import Machine

_SHORT = {
    "b": "break", "cl": "clear", "s": "step", "n": "next", "r": "return", "c": "continue",
    "cont": "continue", "p": "print", "?": "print", "l": "list", "w": "where", "bt": "where",
    "h": "help", "q": "quit", "exit": "quit", "restart": "run",
}  # fmt: skip
_REPEATED = ("step", "next", "return", "continue", "back", "reverse", "list")  # by an empty line
_AROUND = 5  # lines


class Then(Enum):
    GO_ON = auto()
    BACK = auto()
    REVERSE = auto()
    RESTART = auto()
    QUIT = auto()


class Commands:
    def __init__(self, debugger: HostedDebugger, show: Callable[[str], None]) -> None:
        self._debugger, self._show = debugger, show
        self._last = ""
        self._listed: int | None = None  # the last line that `list` showed at this stop

    @property
    def _machine(self) -> Machine:
        return self._debugger.bench.machine

    @property
    def _stepper(self) -> Stepper:
        return self._debugger.bench.stepper

    def obey(self, line: str) -> Then | None:
        """None if the program is to stay where it is."""
        match = re.fullmatch(r"(\?|\w*)\s*(.*)", line.strip() or self._last, re.DOTALL)
        assert match
        word, rest = _SHORT.get(match[1].lower(), match[1].lower()), match[2]
        self._last = word if word in _REPEATED else ""
        try:
            if command := getattr(self, f"do_{word}", None):
                then: Then | None = command(rest)
                self._listed = None if then else self._listed
                return then
            if match[0]:
                raise UsageError(f"{match[1] or match[0]} is no command; help lists them")
        except BasicError as error:
            self._show(f"*** {error.hint or error.message}")
        except UsageError as error:
            self._show(f"*** {error}")
        return None

    def do_break(self, text: str) -> None:
        """b, break LINE [if CONDITION]: stop before a line; alone, list the breakpoints"""
        if not text:
            known = sorted(self._stepper.breakpoints.items())
            lines = [f"break {line}" + f" if {it}" * bool(it) for line, it in known]
            self._all([*lines, *(f"watch {name}" for name in self._stepper.watches)] or ["none"])
            return
        if not (match := re.fullmatch(r"(?i)(\d{1,5})(?:\s*(?:,|if\b)\s*(.+))?", text)):
            raise UsageError("write break LINE, or break LINE if CONDITION")
        line = int(match[1])
        self._stepper.set_breakpoint(line, match[2] or "")
        absent = "; there is no line of that number in this program" * (
            line not in self._machine.program.lines
        )
        self._show(f"Breakpoint set at line {line}{absent}")

    def do_watch(self, text: str) -> None:
        """watch VARIABLE: stop after it changes; A(3) and a whole array A() will do too"""
        if not text:
            raise UsageError("write watch VARIABLE")
        self._stepper.watch(text.upper())
        self._show(f"Watching {text.upper()}")

    def do_clear(self, text: str) -> None:
        """cl, clear [LINE|VARIABLE]: drop a breakpoint or a watch; alone, all of them"""
        stepper = self._stepper
        lines = [line for line in stepper.breakpoints if text in ("", str(line))]
        names = [name for name in stepper.watches if text.upper() in ("", name)]
        if text and not (lines or names):
            raise UsageError(f"there is no breakpoint or watch {text}")
        for line in lines:
            stepper.clear_breakpoint(line)
        for name in names:
            stepper.unwatch(name)

    def do_step(self, _: str) -> Then:
        """s, step: run one statement"""
        self._stepper.step_into()
        return Then.GO_ON

    def do_next(self, _: str) -> Then:
        """n, next: likewise, but step over a GOSUB"""
        self._stepper.step_over()
        return Then.GO_ON

    def do_return(self, _: str) -> Then:
        """r, return: run until this subroutine has returned"""
        if not self._stepper.depth:
            raise UsageError("the program is not in a subroutine")
        self._stepper.step_out()
        return Then.GO_ON

    def do_continue(self, _: str) -> Then:
        """c, continue: run on, until a breakpoint, an error or Ctrl+C"""
        self._stepper.run_freely()
        return Then.GO_ON

    def do_back(self, _: str) -> Then:
        """back: undo one statement"""
        return self._backwards(Then.BACK)

    def do_reverse(self, _: str) -> Then:
        """reverse: run backwards, to a breakpoint or the last change of what is watched"""
        return self._backwards(Then.REVERSE)

    def do_run(self, _: str) -> Then:
        """run: start the program again"""
        return Then.RESTART

    def do_print(self, text: str) -> None:
        """p, print EXPRESSION: show its value, or a whole array as in A()"""
        machine = self._machine
        if array := views.whole_array(machine, text):
            self._all(views.elements(machine, array))
        else:
            values = [Look.at(machine, part).value() for part in _split_at_commas(text)]
            self._show(", ".join(shown(machine, value) for value in values))

    def do_vars(self, _: str) -> None:
        """vars: show the variables and arrays"""
        self._all(list(views.variables(self._machine)) or ["none"])

    def do_list(self, text: str) -> None:
        """l, list [LINE|FIRST-LAST]: show the lines around here, and then those that follow"""
        program, here = self._machine.program, self._stepper.here
        line = here.line.number if here else None
        if span := re.fullmatch(r"(\d{0,5})\s*[-,]\s*(\d{0,5})", text):
            numbers = program.numbers(int(span[1] or 0), int(span[2] or 65535))
        elif not re.fullmatch(r"\d{0,5}|\.", text):
            raise UsageError("write list, list LINE or list FIRST-LAST")
        elif text or self._listed is None:
            middle = int(text) if text.isdigit() else line or 0
            numbers = (
                program.numbers(0, middle - 1)[-_AROUND:] + program.numbers(middle)[: _AROUND + 1]
            )
        else:
            numbers = program.numbers(self._listed + 1)[: 2 * _AROUND + 1]
        self._listed = numbers[-1] if numbers else self._listed
        self._all(
            list(views.listing(self._machine, numbers, line, self._stepper.breakpoints))
            or ["no lines"]
        )

    def do_where(self, _: str) -> None:
        """w, where: show the waiting GOSUBs and loops, the outermost first"""
        self._all(f"   {line}" for line in stack_lines(self._machine))
        if self._stepper.here:
            self._all(views.place(self._machine, self._stepper.here))

    def do_screen(self, _: str) -> None:
        """screen: show the text that is on the program's screen"""
        self._show(self._machine.screen.text().rstrip())

    def do_help(self, text: str) -> None:
        """h, help: show this; an empty line repeats a step or a list"""
        names = [name for name in vars(Commands) if name.startswith("do_")]
        wanted = f"do_{_SHORT.get(text, text)}"
        for name in [wanted] if wanted in names else names:
            form, _, meaning = (getattr(self, name).__doc__ or name).partition(": ")
            self._show(f"{form:30}{meaning}")

    def do_quit(self, _: str) -> Then:
        """q, quit: leave"""
        return Then.QUIT

    def _backwards(self, then: Then) -> Then:
        if not self._debugger.reversible:
            raise UsageError("a run that --capture films cannot go back")
        return then

    def _all(self, lines: Iterable[str]) -> None:
        for line in lines:
            self._show(line)


def _split_at_commas(text: str) -> list[str]:
    parts, depth = [""], 0
    for piece in re.findall(r'"[^"]*"?|.', text):
        depth += (piece in "([") - (piece in ")]")
        if piece in ",;" and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return parts
