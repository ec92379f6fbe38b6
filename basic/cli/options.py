"""The command line's options, and the original's own switches."""

import argparse
import re
from collections.abc import Iterable
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NoReturn

from basic.base.codepages import Codepage
from basic.base.errors import UsageError
from basic.base.reporting import show
from basic.interpreter.runtime.settings import DEFAULT_QUOTA, is_switch, switch_words
from basic.launch.choices import add_reading_options, mount_option

HELP = """\
usage: pybasic [PROGRAM] [OPTIONS]   run GW-BASIC; with no program, start at Ok
       pybasic FOLDER|ZIP|IMG [NAME] run a program from there
       pybasic check|xref|debug ...  find faults, cross-refer, step through
       pybasic test|explore ...      run golden tests, or have them written
       pybasic convert|share ...     change form or renumber; make a web page
       pybasic lsp|dap               serve an editor: language, or debugging

  --terminal, --headless  run in the terminal, or on stdin and stdout
  --watch                 run the program again whenever it is saved
  --speed auto|xt|at|max  the pace (F11 changes it, F12 lists the hot keys)
  --mount A=DIR           add or replace a drive; C: is the program's folder
  --printer FILE          where LPRINT goes; FILE.pdf gets pages
  --keys FILE             type this key script; --record FILE writes one
  --screenshot FILE       save the last screen as PNG (--screen-text: as text)
  --capture FILE          save the run as FILE.gif, or its sound as FILE.wav
  --timeout SECONDS       end the run after this long
  --profile               show the busiest lines and subroutines
  --help-all              the rarer options too                       --version

examples:
  pybasic programs/tictactoe.bas
  printf '4\\n5\\n' | pybasic sum.bas --headless
  pybasic games.zip donkey --capture donkey.gif
exit status: 0 ended, 1 BASIC error, 2 bad usage, 3 out of keys, 4 timeout
"""
_RARER = """\
  --machine auto|pc|tandy the computer
  --monitor KIND          colour, green, amber or composite
  --fullscreen, --mute    start on the whole screen; make no sound
  --joystick keys         the arrows, Z and X stand in for a joystick
  --com1, --com2 PORT     attach a serial port: COM3, /dev/ttyUSB0, loop://
  --codepage N            437, 850, 866, 1252 and others
  --loose-keywords        accept FORI=1TO9, as other BASICs do
  --as-original           read and save files just as GW-BASIC does
  --clock DATETIME        a repeatable clock, from 1987-06-15T12:00:07, say
  --stay                  headless: go on at Ok when the program ends
  --quota MB              the most that a run may write (256)
  /D /F:n /S:n /M:n /C:n  GW-BASIC's own switches
  --version
"""
_MONITORS = "colour", "green", "amber", "composite"


class Options(argparse.Namespace):
    program: Path | None
    name: str | None  # of a program on the drive that `program` stands for
    headless: bool
    terminal: bool
    speed: str
    mute: bool
    fullscreen: bool
    monitor: str
    joystick: str
    mount: list[tuple[str, Path]]
    printer: Path | None
    com1: str | None
    com2: str | None
    quota: int
    codepage: Codepage
    keys: Path | None
    record: Path | None
    clock: datetime | None
    stay: bool
    watch: bool
    profile: bool
    timeout: float | None
    screen_text: Path | None
    screenshot: Path | None
    capture: list[Path]
    switches: tuple[str, ...]

    def protect(self, inputs: Iterable[Path | None]) -> None:
        """Raises UsageError if an output would take the place of something else."""
        paths = self.record, self.printer, self.screen_text, self.screenshot
        if any(paths) or self.capture:
            from basic.launch import outputs

            kinds = outputs.KEY_SCRIPT, outputs.PRINTOUT, outputs.SCREEN_TEXT, outputs.PNG
            captures = [(path, outputs.CAPTURES[path.suffix.lower()]) for path in self.capture]
            outputs.guard([*zip(paths, kinds, strict=True), *captures], [*inputs, self.keys])


def parse_options(arguments: list[str]) -> Options:
    others, switches = without_switches(arguments)
    options = _parser().parse_intermixed_args(others, Options(switches=switches))
    if options.watch and not options.program:
        raise UsageError("--watch needs a program to watch")
    if options.watch and (options.record or options.capture):
        raise UsageError("--record and --capture keep one run, so they do not go with --watch")
    return options


def without_switches(arguments: list[str]) -> tuple[list[str], tuple[str, ...]]:
    """The other arguments, and then the original's switches."""
    try:
        switches = switch_words(filter(is_switch, arguments))
    except ValueError as error:
        raise UsageError(str(error)) from None
    return [word for word in arguments if word not in switches], switches


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see {self.prog} --help)")

    def print_help(self, file: object = None) -> None:
        show(self.format_help().rstrip())


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        show(f"pybasic {version('pybasic')}")
        parser.exit()


class _HelpAll(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        show(re.sub(r"  --help-all.*\n", _RARER, HELP).rstrip())
        parser.exit()


def _parser() -> Parser:
    # Given a width, argparse does not import shutil to ask the terminal for one.
    formatter = partial(argparse.HelpFormatter, width=80)
    parser = Parser("pybasic", usage="", formatter_class=formatter, allow_abbrev=False)
    parser.format_help = lambda: HELP  # type: ignore[method-assign]
    parser.add_argument("program", nargs="?", type=Path)
    parser.add_argument("name", nargs="?")
    parser.add_argument("--version", action=_Version, nargs=0)
    parser.add_argument("--help-all", action=_HelpAll, nargs=0)
    hosts = parser.add_mutually_exclusive_group()
    hosts.add_argument("--headless", action="store_true")
    hosts.add_argument("--terminal", action="store_true")
    add_reading_options(parser)
    for flag in ("--mute", "--fullscreen", "--stay", "--watch", "--profile"):
        parser.add_argument(flag, action="store_true")
    for output in ("--printer", "--record", "--screen-text", "--screenshot"):
        parser.add_argument(output, type=Path)
    parser.add_argument("--capture", type=_capture_file, action="append", default=[])
    add_playing_options(parser)
    parser.add_argument("--joystick", choices=("auto", "keys"), default="auto")
    parser.add_argument("--mount", type=mount_option, action="append", default=[])
    parser.add_argument("--quota", type=_megabytes, default=DEFAULT_QUOTA)
    parser.add_argument("--com1")
    parser.add_argument("--com2")
    parser.add_argument("--keys", type=Path)
    parser.add_argument("--clock", type=_start_time)
    parser.add_argument("--timeout", type=seconds_option)
    return parser


def add_playing_options(parser: Parser) -> None:
    parser.add_argument("--speed", choices=("auto", "xt", "at", "max"), default="auto")
    parser.add_argument("--monitor", type=_spelling, choices=_MONITORS, default="colour")


def _spelling(text: str) -> str:
    return "colour" if text == "color" else text


def _capture_file(text: str) -> Path:
    if Path(text).suffix.lower() not in (".gif", ".wav"):
        raise argparse.ArgumentTypeError(f"{text!r} does not end in .gif or .wav")
    return Path(text)


def _megabytes(text: str) -> int:
    if not re.fullmatch(r"\d{1,9}(\.\d*)?|\.\d+", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of megabytes")
    return round(float(text) * 1_000_000)


def _start_time(text: str) -> datetime:
    try:
        start = datetime.fromisoformat(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not like 1987-06-15T12:00:07") from None
    if not 1980 <= start.year <= 2099:
        raise argparse.ArgumentTypeError("DOS knows only the years from 1980 to 2099")
    return start


def seconds_option(text: str) -> float:
    try:
        if 0 < float(text) < 1e9:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")
