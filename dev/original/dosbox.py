"""Starts DOSBox on a drive, with GW-BASIC and a harness that types keys and saves the screen."""

import os
import re
import shutil
import struct
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from basic.base.codepages import CP437
from basic.hosts.replay import keyscript
from basic.testing.outcome import CLOCK
from basic.testing.scratch import PROGRAM
from dev.original.video import Video

HERE = Path(__file__).parent
_HURRIED = ["env", "LD_PRELOAD=/usr/$LIB/faketime/libfaketime.so.1", "FAKETIME=+0 x200", "prlimit"]


def exe_variable(is_tandy: bool) -> str:
    return "TANDY_EXE" if is_tandy else "GWBASIC_EXE"


def find_exe(is_tandy: bool = False) -> Path | None:
    path = os.environ.get(exe_variable(is_tandy))
    return Path(path) if path else None


class Job(NamedTuple):
    """The drive's CASE.BAS is to run until it wants a key that the script lacks."""

    drive: Path
    keys: str = ""
    switches: str = ""


class Result(NamedTuple):
    video: Video
    printer: bytes


def dosbox(drive: Path, system: Path, command: str, timeout: float, *confs: Path) -> None:
    """`drive` becomes C: and `system` E:. Later configuration files override earlier ones."""
    with _start([f'mount c "{drive}"', f'mount e "{system}"', "c:", command], confs) as process:
        try:
            process.wait(timeout)
        finally:
            process.kill()


def run_jobs(
    exe: Path,
    jobs: Sequence[Job],
    patience: float,
    *confs: Path,
    is_tandy: bool = False,
    cycles: int | None = None,
    after_system: bool = False,
) -> list[Result | None]:
    """Each job's last screen and printout, or None if it left BASIC or outlasted `patience`.

    One DOSBox does them all, each on a fresh GW-BASIC, since it takes a second to start.
    With `cycles`, the machine does that many in each of its milliseconds, and they pass as fast as
    they can be worked out. So a tune does not take its real time, and `patience` is the
    processor's time for all the jobs. That needs libfaketime.
    With `after_system`, a job that leaves BASIC gives the screen that DOS is left with.
    """
    with tempfile.TemporaryDirectory() as scratch:
        system = Path(scratch)
        shutil.copyfile(exe, system / "GWBASIC.EXE")
        nasm = ["nasm", str(HERE / "harness.asm"), "-o", str(system / "HARNESS.COM")]
        subprocess.run(
            nasm + ["-DTANDY"] * is_tandy + ["-DAFTER_SYSTEM"] * after_system, check=True, cwd=HERE
        )
        if is_tandy:
            confs = (HERE / "tandy.conf", *confs)
        hurried: list[str] = []
        if cycles:
            hurried, patience = [*_HURRIED, f"--cpu={patience:.0f}"], 20 * patience
            (system / "pace.conf").write_text(f"[cpu]\ncycles=fixed {cycles}\n")
            confs = (*confs, system / "pace.conf")
        folders = [system / str(index) for index in range(len(jobs))]
        for job, folder in zip(jobs, folders, strict=True):
            folder.mkdir()
            (folder / "SCRIPT.BIN").write_bytes(_script(job.keys))
            (folder / "PRINTER.BIN").touch()
        done = 0
        while done < len(jobs):
            lines = [
                line
                for pair in zip(jobs[done:], folders[done:], strict=True)
                for line in _batch(*pair)
            ]
            (system / "JOBS.BAT").write_text(
                "\n".join(["@echo off", *lines, "exit", ""]), newline="\r\n"
            )
            with _start([f'mount e "{system}"', "e:", "jobs"], confs, hurried) as process:
                done += _watch(process, folders[done:], patience) + 1
        return [_result(folder, is_tandy) for folder in folders]


def _batch(job: Job, folder: Path) -> list[str]:
    run = f"e:\\harness {PROGRAM} {job.switches}".strip()
    return [
        f"cd \\{folder.name}",
        f'mount c "{job.drive}"',
        "c:",
        run,
        "e:",
        "echo.>DONE",
        "mount -u c",
    ]


def _watch(process: "subprocess.Popen[bytes]", folders: list[Path], patience: float) -> int:
    """How many jobs DOSBox got through, before it ended or had to be ended."""
    done, deadline = 0, time.monotonic() + patience + 5
    try:
        while done < len(folders):
            has_ended = process.poll() is not None
            if (folders[done] / "DONE").exists():
                done, deadline = done + 1, time.monotonic() + patience
            elif has_ended or time.monotonic() > deadline:
                break
            else:
                time.sleep(0.02)
    finally:
        process.kill()
    return done


def _result(folder: Path, is_tandy: bool) -> Result | None:
    state = folder / "STATE.BIN"
    if not (state.exists() and (folder / "DONE").exists()):
        return None
    return Result(Video(state.read_bytes(), is_tandy), (folder / "PRINTER.BIN").read_bytes())


def _start(
    commands: list[str], confs: Sequence[Path], wrapper: Sequence[str] = ()
) -> "subprocess.Popen[bytes]":
    options = [word for conf in (HERE / "dosbox.conf", *confs) for word in ("-conf", str(conf))]
    return subprocess.Popen(
        [*wrapper, "dosbox", *options, *(w for line in (*commands, "exit") for w in ("-c", line))],
        env=os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def use_dos_line_ends(program: Path) -> None:
    """GW-BASIC needs CR LF, and drops a last line that has no line end."""
    data = program.read_bytes()
    if data[:1] in (b"\xff", b"\xfe"):
        return
    text, mark, rest = data.partition(b"\x1a")
    # Among CRs, an LF alone goes on with the same line, unless a line number follows it.
    text = re.sub(rb"(?<!\r)\n(?=[ \t]*\d)" if b"\r" in text else rb"\n", b"\r\n", text)
    if not text.endswith((b"\r", b"\n")):
        text += b"\r\n"
    program.write_bytes(text + mark + rest)


def _script(keys: str) -> bytes:
    events = list(keyscript.parse(keys, CP437).keys)
    codes = [key.code for key in events if isinstance(key, keyscript.Key) and key.refusals == 1]
    if len(codes) < len(events):
        raise ValueError("the original cannot be given a key script with timings or readings")
    clock = (CLOCK.year, CLOCK.day, CLOCK.month, CLOCK.minute, CLOCK.hour, 0, CLOCK.second)
    return struct.pack(f"<H6B{len(codes)}H", *clock, *codes)
