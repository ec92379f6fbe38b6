"""From the options to a loaded program, and the settings of the machine it is to run on."""

from pathlib import Path
from typing import NamedTuple

from basic.base.reporting import say
from basic.cli.options import Options
from basic.dos.mounting import is_archive, mount
from basic.dos.printer import DEFAULT_PAPER
from basic.interpreter.runtime.settings import Settings, switch_settings
from basic.language.listings.loading import Loader, Notify
from basic.language.program.store import Program
from basic.launch.finding import find
from basic.launch.target import drives_for
from basic.pc.machines import named


class Start(NamedTuple):
    program: Program | None
    settings: Settings

    @property
    def title(self) -> str | None:
        return self.settings.origin.name if self.settings.origin else None


def prepare(options: Options, path: Path, name: str | None = None, notify: Notify = say) -> Start:
    """Raises LoadError, Undecided and UsageError."""
    target = find(path, name, options.codepage)
    loader = Loader(
        str(target.path),
        options.codepage,
        notify,
        options.loose_keywords,
        options.machine,
        options.as_original,
    )
    program = target.load(loader)
    given = _given(options)._replace(profile=loader.profile, codepage=loader.codepage)
    return _checked(options, Start(program, target.settings(program, given, options.switches)))


def at_the_prompt(options: Options, drive: Path) -> Start:
    given = _given(options)._replace(**switch_settings(options.switches))
    return _checked(
        options, Start(None, given._replace(mounts={**drives_for(drive), **given.mounts}))
    )


def _given(options: Options) -> Settings:
    return Settings(
        mounts=dict(options.mount),
        codepage=options.codepage,
        profile=named(options.machine),
        printer=options.printer or DEFAULT_PAPER,
        quota=options.quota,
        loose_keywords=options.loose_keywords,
        as_original=options.as_original,
    )


def _checked(options: Options, start: Start) -> Start:
    settings = start.settings
    options.protect([settings.origin, *settings.mounts.values()])
    # A damaged archive is refused before a window opens.
    mount({letter: path for letter, path in options.mount if is_archive(path)}, options.codepage)
    return start
