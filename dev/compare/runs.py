"""Runs trials on the original and on pybasic, and gathers what each leaves behind."""

import tempfile
import traceback
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from basic.base.codepages import CP437
from basic.base.errors import Exit, LoadError
from basic.hosts.headless import HeadlessHost, unheard
from basic.language.listings.reading import Reading
from basic.launch import builder
from basic.launch.choices import Choices
from basic.launch.target import Target
from basic.pc.video.palette import Rgb
from basic.testing.contents import read_drive
from basic.testing.outcome import CLOCK
from basic.testing.scratch import PROGRAM
from dev.compare.trial import Trial
from dev.original.dosbox import Job, Result, run_jobs

_PATIENCE = 8  # seconds for one trial
PAPER = "LPT1:"  # what was printed is listed among the files, by this name


class Remains(NamedTuple):
    """`screen` is a character and an attribute for each cell, or else a byte for each pixel."""

    is_text: bool
    width: int
    screen: bytes
    palette: list[Rgb]
    files: dict[str, bytes]
    trouble: str = ""


def lay_out(trial: Trial, drive: Path) -> dict[str, bytes]:
    files = {**trial.files, PROGRAM: CP437.encode(trial.listing)}
    drive.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (drive / name).write_bytes(data)
    return files


def on_original(exe: Path, trials: Sequence[Trial]) -> list[Remains | None]:
    """None for a trial that hangs the original, or leaves it."""
    with tempfile.TemporaryDirectory() as scratch:
        jobs = [Job(Path(scratch, str(index)), trial.keys) for index, trial in enumerate(trials)]
        for job, trial in zip(jobs, trials, strict=True):
            lay_out(trial, job.drive)
        return [
            _remains(result, job.drive) if result else None
            for job, result in zip(jobs, run_jobs(exe, jobs, _PATIENCE), strict=True)
        ]


def _remains(result: Result, drive: Path) -> Remains:
    video, files = result.video, read_drive(drive) | {PAPER: result.printer}
    return Remains(video.is_text, *video.contents(), video.palette, files)


def on_pybasic(trial: Trial) -> Remains:
    host = HeadlessHost(trial.keys, start=CLOCK, timeout=_PATIENCE, notes=unheard)
    with tempfile.TemporaryDirectory() as scratch:
        drive = Path(scratch).resolve()
        lay_out(trial, drive)
        paper = bytearray()
        choices = Choices(Reading(CP437, "pc", as_original=True), {"C": drive}, printer=paper)
        try:
            program, settings = builder.from_target(choices, Target(drive / PROGRAM), unheard)
            if builder.switch_on(host, settings).run(program, stay=True) is Exit.TIMEOUT:
                return Remains(True, 0, b"", [], {}, "pybasic never finished")
        except LoadError as error:
            return Remains(True, 0, b"", [], {}, f"pybasic refused it: {error}")
        except Exception:
            return Remains(True, 0, b"", [], {}, traceback.format_exc(-3))
        files = read_drive(drive) | {PAPER: bytes(paper)}
    screen = host.screen
    if screen.mode.is_text:
        cells = screen.pages[screen.visible_page].contents()
        return Remains(True, screen.mode.columns, cells, screen.palette.rgb(), files)
    width, _, pixels, palette = screen.picture()
    return Remains(False, width, bytes(pixels), palette, files)
