"""Runs a program to its end, on the caller's thread and on a machine of its own."""

from collections.abc import Callable, Mapping
from contextlib import closing
from datetime import datetime

from basic.api.bench import DEFAULT_TIMEOUT, Bench, Loaded, PathName, choose
from basic.api.results import Result, Variables, picture_of
from basic.base.errors import Exit, Halt
from basic.hosts.headless import HeadlessHost, Messages
from basic.language.listings.reading import AUTO
from basic.launch.choices import Choices


def run_file(
    path: PathName,
    keys: str = "",
    *,
    program: str | None = None,
    drive: PathName | None = None,
    clock: datetime | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    machine: str = AUTO,
    mounts: Mapping[str, PathName] | None = None,
    switches: str = "",
    codepage: int | None = None,
    loose_keywords: bool = False,
    as_original: bool = False,
) -> Result:
    """Runs a program with a key script. Drive C: is the program's folder, unless `drive` is.

    `path` may be a folder, a zip or a floppy image, and `program` then says which one in it.
    """
    choices = choose(drive, mounts, switches, codepage, loose_keywords, machine, as_original)
    return _run(lambda it: it.read_file(path, program, True), keys, clock, timeout, choices)


def run_source(
    source: str,
    keys: str = "",
    *,
    drive: PathName | None = None,
    clock: datetime | None = None,
    timeout: float | None = DEFAULT_TIMEOUT,
    machine: str = AUTO,
    mounts: Mapping[str, PathName] | None = None,
    switches: str = "",
    codepage: int | None = None,
    loose_keywords: bool = False,
    as_original: bool = False,
) -> Result:
    """Runs a listing with a key script."""
    choices = choose(drive, mounts, switches, codepage, loose_keywords, machine, as_original)
    return _run(lambda it: it.read_source(source), keys, clock, timeout, choices)


def _run(
    read: Callable[[Bench], Loaded],
    keys: str,
    clock: datetime | None,
    timeout: float | None,
    choices: Choices,
) -> Result:
    output: list[str] = []
    messages = Messages()
    host = HeadlessHost(start=clock, output=output.append, notes=messages)
    with closing(Bench(host, choices)) as bench:
        bench.install(read(bench))
        interpreter = bench.interpreter
        host.type(keys)
        host.set_timeout(timeout)
        try:
            reason = interpreter.obey(b"RUN")
        except Halt as halt:
            reason = halt.reason
        if reason is Exit.WANTED_KEY and (cause := host.unfinished_answer()):
            messages(cause)
        variables = Variables(interpreter.machine)
    return Result(
        "".join(output),
        host.screen.text(),
        picture_of(host.screen),
        reason,
        interpreter.error if reason is Exit.ERROR else None,
        interpreter.line,
        bytes(bench.paper),
        variables,
        tuple(messages),
    )
