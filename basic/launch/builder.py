"""The one builder of a machine, so that the command, the API and golden cases cannot disagree."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from basic.base.errors import BasicError
from basic.dos.mounting import mount
from basic.dos.quota import Quota
from basic.dos.volume import Volume
from basic.hosts.paper.printout import Printout
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.machine import Connect, Machine, Peripherals
from basic.interpreter.runtime.settings import Settings
from basic.language.listings.loading import Loader, Notify
from basic.language.listings.reading import Reading
from basic.language.program.store import Program
from basic.launch.choices import Choices
from basic.launch.target import Target, drives_for
from basic.launch.user_folders import load_grammar, user_store
from basic.pc.host import Host

Volumes = dict[str, Volume]  # by drive letter


class Start(NamedTuple):
    """A loaded program, and the settings of the machine it is to run on."""

    program: Program | None
    settings: Settings

    @property
    def title(self) -> str | None:
        return self.settings.origin.name if self.settings.origin else None


def from_target(choices: Choices, target: Target, notify: Notify) -> Start:
    """It brings its own drive and switches, where the user has chosen none. Raises LoadError."""
    program, settings = from_contents(choices, target.read(), str(target.path), notify)
    assert program is not None
    return Start(program, target.settings(program, settings, choices.switches))


def from_contents(choices: Choices, contents: bytes | str, name: str, notify: Notify) -> Start:
    """A file's bytes, or a listing's text. Raises LoadError."""
    program, reading, notes = _loaded(contents, name, choices.reading)
    for note in notes:
        notify(note)
    return Start(program, choices._replace(reading=reading).settings())


def at_the_prompt(choices: Choices, drive: Path) -> Start:
    return Start(None, choices._replace(mounts={**drives_for(drive), **choices.mounts}).settings())


@lru_cache(16)
def _loaded(
    contents: bytes | str, name: str, reading: Reading
) -> tuple[Program, Reading, list[str]]:
    """A machine takes a copy of the program, so the same one can serve every run."""
    load_grammar()
    notes: list[str] = []
    loader = Loader(reading, name, notes.append)
    load = loader.from_text(contents) if isinstance(contents, str) else loader.from_bytes(contents)
    return load, loader.reading, notes


def mounted(machine: Machine) -> Volumes:
    return volumes_for(machine.settings, machine.host.notify, machine.glance)


def volumes_for(
    settings: Settings, notify: Callable[[str], object], glance: Callable[[], None] = lambda: None
) -> Volumes:
    """Unlike `mounted`, it serves for drives that are to outlast their machine."""
    return mount(
        settings.mounts, settings.codepage, glance, notify, user_store(), is_for_a_run=True
    )


def switch_on(
    host: Host,
    settings: Settings,
    volumes: Callable[[Machine], Volumes] = mounted,
    kind: type[Interpreter] = Interpreter,
) -> Interpreter:
    return connected(host, settings, partial(_connect, volumes), kind)


def connected(
    host: Host, settings: Settings, connect: Connect, kind: type[Interpreter] = Interpreter
) -> Interpreter:
    load_grammar()
    interpreter = kind(host, settings, connect)
    interpreter.explain = _explain
    if host.interactive or host.speed != "max":
        from basic.instruments.pace.governor import Governor

        machine = interpreter.machine
        machine.code.add_instrument(Governor(machine).instrument)
        host.on_speed_change = machine.code.refresh
    return interpreter


def _connect(volumes: Callable[[Machine], Volumes], machine: Machine) -> Peripherals:
    settings, quota = machine.settings, Quota(machine.settings.quota)
    printout = Printout(settings.printer, machine.host.notify, quota, settings.codepage)
    return Peripherals(volumes(machine), printout, quota)


def _explain(machine: Machine, error: BasicError) -> None:
    from basic.instruments.inspection.explaining import explain

    error.details = explain(machine, error)
    if error.details:
        machine.host.explain(str(error), error.details)
