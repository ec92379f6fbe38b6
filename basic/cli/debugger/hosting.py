"""A run under the debugger, from the options to the files it leaves, for either front."""

from collections.abc import Callable

from basic.api.debugging.hosted import HostedDebugger
from basic.base.errors import Exit, UsageError
from basic.cli.launch import has_display
from basic.cli.options import Options
from basic.cli.places import explain_with_place
from basic.cli.run import Runs, read_script
from basic.cli.start import prepare
from basic.hosts.headless import HeadlessHost
from basic.hosts.live import LiveHost
from basic.language.program.store import Program

Front = Callable[[HeadlessHost | LiveHost, HostedDebugger, Program], Exit]


def debug(options: Options, front: Front, reversible: bool = True) -> int:
    """The exit status. Raises UsageError, LoadError or HostError before `front` is called."""
    assert options.program
    if options.terminal:
        raise UsageError("the debugger needs the terminal for itself; use the window or --headless")
    if options.watch:
        raise UsageError("--watch does not go with the debugger")
    options.headless |= not has_display()
    start = prepare(options, options.program, options.name)
    # There is always a script, if only an empty one, since stdin is not the program's.
    runs = Runs(options, read_script(options, start.settings.codepage) or "")

    def play(host: HeadlessHost | LiveHost) -> None:
        assert start.program is not None
        host.clock.tape.recording = options.record is not None
        debugger = HostedDebugger(
            host, start.settings, options.profile, reversible and not options.capture
        )
        debugger.bench.interpreter.explain = explain_with_place
        with runs.signals.watching(host):
            runs.status = front(host, debugger, start.program).value
        runs.conclude(host, debugger.bench.interpreter, debugger.bench.profiler)

    return runs.on_a_host(start.title, play, may_take_terminal=False)
