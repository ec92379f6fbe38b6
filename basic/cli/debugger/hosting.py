"""A run under the debugger, from the options to the files it leaves, for either front."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from basic.api.debugging.hosted import HostedDebugger
from basic.base.errors import Exit, Halt, UsageError
from basic.cli import results
from basic.cli.launch import has_display, open_host
from basic.cli.options import Options
from basic.cli.places import explain_with_place
from basic.cli.run import read_script
from basic.cli.signals import StopSignals
from basic.cli.start import prepare
from basic.hosts.headless import HeadlessHost
from basic.language.program.store import Program

if TYPE_CHECKING:
    from basic.hosts.live import LiveHost

Front = Callable[["HeadlessHost | LiveHost", HostedDebugger, Program], Exit]


def debug(options: Options, front: Front, reversible: bool = True) -> int:
    """The exit status. Raises UsageError, LoadError or HostError before `front` is called."""
    assert options.program
    if options.terminal:
        raise UsageError("the debugger needs the terminal for itself; use the window or --headless")
    if options.watch:
        raise UsageError("--watch does not go with the debugger")
    options.headless |= not has_display()
    start = prepare(options, options.program, options.name)
    assert start.program is not None
    status, is_saved = Exit.ENDED, True
    # There is always a script, if only an empty one, since stdin is not the program's.
    script = read_script(options, start.settings.codepage) or ""
    with StopSignals() as signals:
        try:
            with open_host(options, script, start.title, may_take_terminal=False) as host:
                host.clock.tape.recording = options.record is not None
                debugger = HostedDebugger(
                    host, start.settings, options.profile, reversible and not options.capture
                )
                debugger.bench.interpreter.explain = explain_with_place
                with signals.watching(host):
                    status = front(host, debugger, start.program)
                interpreter, profiler = debugger.bench.interpreter, debugger.bench.profiler
                results.say_how_it_ended(options, host, interpreter, status.value, profiler)
                is_saved = results.save_all(options, host, interpreter)
        except Halt as halt:
            status = halt.reason
    return status.value if is_saved else Exit.ERROR.value
