"""The files that a run leaves: the user's unsaved edits, and those that the options ask for."""

import sys
from typing import TYPE_CHECKING

from basic.base.errors import Exit, UsageError
from basic.cli.options import Options
from basic.hosts.base import BaseHost
from basic.hosts.replay import keyscript
from basic.interpreter.prompt import Interpreter

if TYPE_CHECKING:
    from basic.instruments.inspection.profiling import Profiler


def say_how_it_ended(
    options: Options,
    host: BaseHost,
    interpreter: Interpreter,
    status: int,
    profiler: "Profiler | None",
) -> None:
    where = "" if interpreter.line is None else f" in line {interpreter.line}"
    if status == Exit.TIMEOUT.value:
        host.tell(f"the timeout of {options.timeout:g} s ran out{where}")
    elif status == Exit.WANTED_KEY.value:
        cause = host.unfinished_answer() if options.keys else ""
        host.tell(f"ran out of keys{where}: {cause or 'the program wants one more'}")
    elif (
        status == Exit.OUTPUT_CLOSED.value
        and not interpreter.machine.files.drives.quota.is_untouched
    ):
        host.tell(f"standard output was closed, so the program was cut short{where}")
    if profiler:
        heading, *rows = profiler.report()
        host.tell(heading, rows)


def rescue(options: Options, host: BaseHost, interpreter: Interpreter) -> None:
    host.has_stopped = True
    interpreter.shut_down()
    save_all(options, host, interpreter)


def save_all(options: Options, host: BaseHost, interpreter: Interpreter) -> bool:
    """The user's edits, and then the files asked for. False if one of those failed."""
    # A script or a pipe that has simply come to its end still holds all that it typed.
    by_hand = host.interactive or (not options.keys and sys.stdin and sys.stdin.isatty())
    if interpreter.unsaved and (by_hand or not interpreter.ran_out_of_keys):
        from basic.cli.recovery import keep_copy

        machine = interpreter.machine
        keep_copy(machine.program, machine.settings.origin, machine.screen.codepage, host.notify)
    return _save_results(options, host)


def _save_results(options: Options, host: BaseHost) -> bool:
    if not (options.screen_text or options.screenshot or options.record):
        return True
    from basic.launch import outputs
    from basic.pc.video import png

    results, is_saved = [], True
    if options.screen_text:
        results.append((options.screen_text, outputs.SCREEN_TEXT, host.screen.text().encode()))
    if options.screenshot:
        results.append((options.screenshot, outputs.PNG, png.encode(*host.screen.picture())))
    if options.record:
        script = keyscript.write(host.typist.recording(host.has_stopped), host.screen.codepage)
        results.append((options.record, outputs.KEY_SCRIPT, script.encode()))
    for path, kind, data in results:
        try:
            if kind is outputs.KEY_SCRIPT:
                outputs.keep_unless_script(path, data, host.notify)
            outputs.write_output(path, kind, data)
        except UsageError as error:
            host.notify(str(error))
            is_saved = False
    return is_saved
