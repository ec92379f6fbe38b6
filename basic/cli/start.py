"""From the options to a loaded program, and the settings of the machine it is to run on."""

from pathlib import Path

from basic.base.reporting import say
from basic.cli.options import Options
from basic.dos.mounting import is_archive, mount
from basic.hosts.paper.printout import DEFAULT_PAPER
from basic.language.listings.loading import Notify
from basic.launch import builder
from basic.launch.builder import Start
from basic.launch.choices import Choices, reading_of
from basic.launch.finding import find
from basic.launch.user_folders import user_store


def prepare(options: Options, path: Path, name: str | None = None, notify: Notify = say) -> Start:
    """Raises LoadError, Undecided and UsageError."""
    target = find(path, name, options.codepage)
    return _checked(options, builder.from_target(_choices(options), target, notify))


def at_the_prompt(options: Options, drive: Path) -> Start:
    return _checked(options, builder.at_the_prompt(_choices(options), drive))


def _choices(options: Options) -> Choices:
    mounts = {letter: place.resolve() for letter, place in options.mount}
    printer = options.printer or DEFAULT_PAPER
    return Choices(reading_of(options), mounts, options.switches, printer, options.quota)


def _checked(options: Options, start: Start) -> Start:
    options.protect([start.settings.origin, *start.settings.mounts.values()])
    # A damaged archive is refused before a window opens.
    archives = {letter: path.resolve() for letter, path in options.mount if is_archive(path)}
    mount(archives, options.codepage, store=user_store())
    return start
