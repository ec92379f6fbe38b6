"""Times a shared page in Chromium: its start-up, and programs at --speed max."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from timeit import repeat

from playwright.sync_api import Browser, sync_playwright

from basic import run_source

_SHARE = sys.executable, "-m", "basic", "share", "--speed", "max"
_TOOK = r"TOOK *([\d.]+) S"


def page_against_headless(sources: Mapping[str, str], runs: int) -> None:
    ratios, starts = [], []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, source in sources.items():
            program, page = Path(scratch, f"{name}.bas"), Path(scratch, f"{name}.html")
            program.write_text(timed := _timing_itself(source), "utf-8")
            subprocess.check_output([*_SHARE, program, "-o", page])
            start, taken = map(min, zip(*(_visit(browser, page) for _ in range(runs)), strict=True))
            native = min(repeat(partial(run_source, timed), number=1, repeat=runs))
            starts.append(start)
            ratios.append(taken / native)
            print(f"{name:10} {taken:.2f} s {ratios[-1]:.1f}x")
        print(f"{'geo. mean':10} {geometric_mean(ratios):.1f}x")
        print(f"start-up {min(starts):.2f} s, size {page.stat().st_size / 1e6:.1f} MB")


def _timing_itself(source: str) -> str:
    report = '65000 T9#=TIMER-T9#:SCREEN 0:PRINT USING "TOOK ###.## S";T9#:END\n'
    return "0 T9#=TIMER\n" + source.replace("65000 SYSTEM\n", report).replace(
        "SYSTEM", "GOTO 65000"
    )


def _visit(browser: Browser, page: Path) -> tuple[float, float]:
    """The seconds from asking for the page until it is ready, and those that its program takes."""
    with browser.new_context() as context:
        tab = context.new_page()
        tab.goto(page.as_uri())
        ready = "() => document.body.dataset.state === 'ready' && performance.now()"
        start = tab.wait_for_function(ready).json_value() / 1000
        done = "it => document.querySelector('main').textContent.match(it)?.[1]"
        return start, float(tab.wait_for_function(done, arg=_TOOK, polling=200).json_value())
