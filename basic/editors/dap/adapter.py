"""Answers an editor's requests. Each `on_` method gives the body of a response, or refuses."""

import re
from collections.abc import Callable
from contextlib import suppress

from basic.api.debugging.hosted import HostedDebugger, State
from basic.base.errors import BasicError, Exit, LoadError, UsageError
from basic.editors.dap.run import THREAD, Direction, Run, Wishes
from basic.editors.dap.sources import Sources
from basic.editors.dap.values import Values
from basic.editors.dap.wire import Json, Request, Wire, field
from basic.hosts.headless import HeadlessHost
from basic.hosts.live import LiveHost
from basic.hosts.replay.keyscript import ScriptError
from basic.instruments.inspection.explaining import explain
from basic.instruments.inspection.looking import Look
from basic.instruments.inspection.stepping import Stepper, stack_places
from basic.interpreter.runtime.machine import Machine
from basic.language.program.store import Program

_SUPPORTED = (
    "ConfigurationDoneRequest", "ConditionalBreakpoints", "DataBreakpoints", "EvaluateForHovers",
    "ExceptionInfoRequest", "StepBack", "TerminateRequest",
)  # fmt: skip
_REFUSALS = BasicError, LoadError, ScriptError, UsageError


class Adapter:
    """Breakpoints may come before the program does, so they are kept here."""

    def __init__(self, wire: Wire) -> None:
        self._wire, self._sources = wire, Sources()
        self._breakpoints: dict[str, dict[int, str]] = {}  # conditions, by file and line
        self._watches: list[str] = []
        self._present: Run | None = None
        self._launch: Request | None = None
        self._is_configured = self._is_over = self._is_leaving = False
        self.has_launched = False
        self.stopped_by: Exit | None = None
        wire.overhear = self._overhear

    def next_launch(self) -> Request | None:
        """Serves requests until one is for the caller to answer. None if the editor has left."""
        self._launch = None
        while not (self._launch or self._is_over):
            self._serve(None)
        self._wire.flush()
        return self._launch

    def play(
        self,
        host: HeadlessHost | LiveHost,
        debugger: HostedDebugger,
        program: Program,
        wishes: Wishes,
    ) -> Exit:
        assert self._launch
        self._present = run = Run(self._wire, self._serve, host, debugger, wishes)
        self._sources.reading, self.has_launched = self._machine.settings.reading, True
        if self._is_leaving:
            run.end()
        self._aim()
        self._wire.answer(self._launch)
        try:
            return run.play(program, lambda: self._is_configured)
        finally:
            self._present, self.stopped_by = None, host.reason_to_stop

    def _serve(self, patience: float | None) -> None:
        if not (request := self._wire.receive(patience)):
            return
        if request.command == "launch" and not self.has_launched:
            self._launch = request
            return
        name = re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), request.command)
        handler: Callable[[Json], Json | None] | None = getattr(self, f"on_{name}", None)
        try:
            if not handler:
                raise UsageError(f"pybasic cannot do {request.command!r} here")
            self._wire.answer(request, handler(request.arguments))
        except _REFUSALS as error:
            self._wire.answer(request, refusal=_wording(error))
        except BaseException:  # it ends the run, but the editor must not wait for ever
            self._wire.answer(request, refusal="the run has ended")
            raise
        if request.command == "initialize":
            self._wire.event("initialized")

    def _overhear(self, request: Request) -> None:
        """A long statement, or a long way back, serves no requests."""
        self._is_leaving |= request.command == "disconnect"
        if (run := self._present) and request.command in ("disconnect", "terminate"):
            run.end()
        elif run and request.command == "pause":
            run.debugger.cut_short = Exit.INTERRUPTED

    @property
    def _run(self) -> Run:
        if not self._present:
            raise UsageError("no program is running")
        return self._present

    @property
    def _values(self) -> Values:
        if not (values := self._run.values):
            raise UsageError("the program is running; pause it first")
        return values

    @property
    def _machine(self) -> Machine:
        return self._run.debugger.bench.machine

    @property
    def _stepper(self) -> Stepper:
        return self._run.debugger.bench.stepper

    # The session

    def on_initialize(self, arguments: Json) -> Json:
        self._sources.first_row = int(field(arguments, "linesStartAt1", bool, True))
        self._sources.first_column = int(field(arguments, "columnsStartAt1", bool, True))
        return {f"supports{it}": True for it in _SUPPORTED}

    def on_configuration_done(self, _: Json) -> None:
        self._is_configured = True

    def on_threads(self, _: Json) -> Json:
        return {"threads": [{"id": THREAD, "name": "BASIC"}]}

    def on_terminate(self, _: Json) -> None:
        if self._present:
            self._present.end()

    def on_disconnect(self, arguments: Json) -> None:
        self._is_over = True
        self.on_terminate(arguments)

    # Where to stop

    def on_set_breakpoints(self, arguments: Json) -> Json:
        source, lines, answers = field(arguments, "source", dict), {}, list[Json]()
        path = self._sources.path_of(source)
        for wanted in field(arguments, "breakpoints", list, []):
            try:
                rows = self._sources.named(source)[1]
                line, row = self._sources.line_at(rows, field(wanted, "line", int))
                if (condition := field(wanted, "condition", str, "").strip()) and self._present:
                    self._stepper.condition(condition)
                lines[line] = condition
                answers.append({"verified": True, "line": row})
            except _REFUSALS as error:
                answers.append({"verified": False, "message": _wording(error)})
        self._breakpoints[path] = lines
        self._aim()
        return {"breakpoints": answers}

    def on_set_exception_breakpoints(self, _: Json) -> None:
        """An untrapped error always stops the program."""

    def on_data_breakpoint_info(self, arguments: Json) -> Json:
        name = field(arguments, "name", str).upper()
        try:
            Look.at(self._machine, name.replace("()", "(0)"))
        except BasicError:
            return {"dataId": None, "description": "watch a variable, an element or a whole array"}
        return {"dataId": name, "description": name, "accessTypes": ["write"], "canPersist": True}

    def on_set_data_breakpoints(self, arguments: Json) -> Json:
        names = [field(it, "dataId", str) for it in field(arguments, "breakpoints", list)]
        self._watches = names.copy()
        self._aim()
        taken = self._stepper.watches if self._present else names
        return {"breakpoints": [{"verified": name in taken} for name in names]}

    def _aim(self) -> None:
        if not (self._present and self._present.wishes.is_debugging):
            return
        stepper = self._stepper
        stepper.file_breakpoints = {}
        for path, lines in self._breakpoints.items():
            for line, condition in lines.items():
                stepper.file_breakpoints.setdefault(line, {})[path] = condition
        for name in set(stepper.watches) - set(self._watches):
            stepper.unwatch(name)
        for name in self._watches:
            if name not in stepper.watches:
                with suppress(BasicError):
                    stepper.watch(name)

    # Moving

    def on_continue(self, _: Json) -> Json:
        self._resume(Direction.ON, Stepper.run_freely)
        return {"allThreadsContinued": True}

    def on_next(self, _: Json) -> None:
        self._resume(Direction.ON, Stepper.step_over)

    def on_step_in(self, _: Json) -> None:
        self._resume(Direction.ON, Stepper.step_into)

    def on_step_out(self, _: Json) -> None:
        self._resume(Direction.ON, Stepper.step_out)

    def on_step_back(self, _: Json) -> None:
        self._resume(Direction.BACK, Stepper.run_freely)

    def on_reverse_continue(self, _: Json) -> None:
        self._resume(Direction.REVERSE, Stepper.run_freely)

    def on_pause(self, _: Json) -> None:
        self._run.pause()

    def _resume(self, move: Direction, aim: Callable[[Stepper], None]) -> None:
        if self._values:
            self._run.resume(move)
            aim(self._stepper)

    # Looking

    def on_stack_trace(self, arguments: Json) -> Json:
        machine, here = self._machine, self._stepper.here
        places = [*stack_places(machine), *([(here, "")] if here else [])] if self._values else []
        frames = [
            {"id": number, "name": f"{it.line.number} {text or it.span.keyword or ''}".strip()}
            | self._sources.place(machine, it)
            for number, (it, text) in enumerate(reversed(places), 1)
        ]
        wanted = frames[_page(arguments, "startFrame", "levels")]
        return {"stackFrames": wanted, "totalFrames": len(frames)}

    def on_source(self, arguments: Json) -> Json:
        rows = self._sources.named({"sourceReference": field(arguments, "sourceReference", int)})[1]
        return {"content": "".join(row.text + "\n" for row in rows.values())}

    def on_scopes(self, _: Json) -> Json:
        return {"scopes": self._values.scopes()}

    def on_variables(self, arguments: Json) -> Json:
        reference = field(arguments, "variablesReference", int)
        children, page = self._values.children(reference), _page(arguments, "start", "count")
        if arguments.get("filter") == (
            "named" if reference > len(self._values.scopes()) else "indexed"
        ):
            return {"variables": []}
        return {"variables": list(children)[page]}

    def on_evaluate(self, arguments: Json) -> Json:
        run, text = self._run, field(arguments, "expression", str)
        context = field(arguments, "context", str, "repl")
        if run.wants_keys and not run.values and context == "repl":
            run.debugger.type(text.removesuffix("\\") if text.endswith("\\") else text + "\n")
            return {"result": "", "variablesReference": 0}
        value = self._values.evaluate(text, is_hover=context == "hover")
        kept = value.keys() & {"type", "variablesReference", "indexedVariables"}
        return {"result": value["value"]} | {key: value[key] for key in kept}

    def on_exception_info(self, _: Json) -> Json:
        debugger = self._run.debugger
        if debugger.state is not State.FAILED or not (error := debugger.bench.interpreter.error):
            raise UsageError("no error has stopped the program")
        description = "\n".join(explain(self._machine, error))
        return {"exceptionId": str(error), "description": description, "breakMode": "unhandled"}


def _page(arguments: Json, start: str, count: str) -> slice:
    first, many = field(arguments, start, int, 0), field(arguments, count, int, 0)
    return slice(first, first + many if many else None)


def _wording(error: Exception) -> str:
    return error.hint or error.message if isinstance(error, BasicError) else str(error)
