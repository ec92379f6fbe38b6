"""`pybasic debug`."""

from basic.api.debugging.hosted import HostedDebugger
from basic.base.errors import Exit, Halt, UsageError
from basic.base.reporting import show
from basic.cli import results
from basic.cli.debugger.session import Conversation
from basic.cli.launch import has_display, open_host
from basic.cli.options import parse_options
from basic.cli.run import read_script
from basic.cli.signals import Signals
from basic.cli.start import prepare

HELP = """\
usage: pybasic debug PROGRAM [OPTIONS]

Runs a program under a debugger like pdb, with the options of any run (see
pybasic --help). Commands come from stdin, and `help` lists them. The program
has its window. With --headless it takes --keys, and asks when they run out."""


def main(arguments: list[str]) -> int:
    if {"-h", "--help"} & set(arguments):
        show(HELP)
        return 0
    options = parse_options(arguments)
    if not options.program:
        raise UsageError("debug needs a program (see pybasic debug --help)")
    if options.terminal:
        raise UsageError("the debugger needs the terminal for itself; use the window or --headless")
    options.headless |= not has_display()
    start = prepare(options, options.program, options.name)
    assert start.program is not None
    status, is_saved = Exit.ENDED, True
    # There is always a script, if only an empty one, since stdin is not the program's.
    script = read_script(options, start.settings.codepage) or ""
    with Signals() as signals:
        try:
            with open_host(options, script, start.title, may_take_terminal=False) as host:
                host.clock.tape.recording = options.record is not None
                debugger = HostedDebugger(
                    host, start.settings, options.profile, not options.capture
                )
                with signals.watching(host):
                    status = Conversation(host, debugger, options.timeout).run(start.program)
                interpreter, profiler = debugger.bench.interpreter, debugger.bench.profiler
                results.say_how_it_ended(options, host, interpreter, status.value, profiler)
                is_saved = results.save_all(options, host, interpreter)
        except Halt as halt:
            status = halt.reason
    return status.value if is_saved else Exit.ERROR.value
