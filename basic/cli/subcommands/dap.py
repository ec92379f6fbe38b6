"""`pybasic dap`."""

import os
import re
from contextlib import redirect_stderr
from functools import partial
from typing import TextIO, cast

from basic.base.errors import Exit, LoadError, UsageError
from basic.base.reporting import say, show
from basic.cli.debugger.hosting import debug
from basic.cli.faults import INTERNAL_FAULT, describe_fault, describe_refusal
from basic.cli.options import Options, parse_options
from basic.editors.dap.adapter import Adapter
from basic.editors.dap.run import Wishes
from basic.editors.dap.wire import EditorStderr, Json, Wire, field
from basic.hosts.base import HostError

HELP = """\
usage: pybasic dap

Is a debug adapter for an editor, on stdin and stdout. Its `launch` takes
"program", "cwd", "stopOnEntry", "noDebug" and the options of any run: by name,
as in "speed": "max", or as words in "args"."""
_NOT_OPTIONS = {"program", "name", "switches", "help_all", "version"}


def main(arguments: list[str]) -> int:
    if {"-h", "--help"} & set(arguments):
        show(HELP)
        return 0
    if arguments:
        raise UsageError("dap takes its options from the editor (see pybasic dap --help)")
    wire = Wire()
    adapter = Adapter(wire)
    with redirect_stderr(cast(TextIO, EditorStderr(wire))):
        while request := adapter.next_launch():
            try:
                status = _launch(adapter, request.arguments)
            except Exception as error:
                status = INTERNAL_FAULT
                if not adapter.has_launched:
                    wire.answer(request, refusal=_wording(error))
                    continue
                say(_wording(error))
            wire.event("exited", exitCode=status)
            wire.event("terminated")
            if adapter.stopped_by is Exit.INTERRUPTED:  # a signal
                return status
    return 0


def _launch(adapter: Adapter, launch: Json) -> int:
    if folder := field(launch, "cwd", str, ""):
        os.chdir(_checked(folder))
    options, is_debugging = _options(launch), not field(launch, "noDebug", bool, False)
    stops = is_debugging and field(launch, "stopOnEntry", bool, False)
    wishes = Wishes(is_debugging, stops, bool(options.keys), options.stay, options.timeout)
    return debug(options, partial(adapter.play, wishes=wishes), reversible=is_debugging)


def _options(launch: Json) -> Options:
    """As the command line would have them: "screenText": "a.txt" is --screen-text=a.txt."""
    words = [os.path.abspath(field(launch, "program", str))]
    words += map(str, field(launch, "args", list, []))
    known = vars(parse_options([])).keys() - _NOT_OPTIONS
    for key, given in launch.items():
        name = re.sub("-|(?=[A-Z])", "_", key).lower()
        for value in given if isinstance(given, list) else [given]:
            if name in known and value is not None and value is not False:
                words.append(f"--{name.replace('_', '-')}" + f"={value}" * (value is not True))
    try:
        return parse_options(list(map(_checked, words)))
    except SystemExit:  # --help or --version
        raise UsageError('"args" must be the options of a run') from None


def _checked(word: str) -> str:
    """JSON can hold characters that no path or command line can."""
    if re.search("[\0\ud800-\udc7f\udd00-\udfff]", word):
        raise UsageError(f"{word!a} has a character that a path or an option cannot have")
    return word


def _wording(error: Exception) -> str:
    if isinstance(error, (UsageError, LoadError, HostError)):
        return str(error)
    return describe_refusal(error) if isinstance(error, OSError) else describe_fault(error)
