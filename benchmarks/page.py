"""Times a shared page in Chromium: its start-up, and programs at --speed max."""

import re
import shutil
import tempfile
from collections.abc import Mapping
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path
from statistics import geometric_mean

from playwright.sync_api import Browser, sync_playwright

from basic import run_source
from basic.cli import main

_TOOK = r"TOOK *(\d*\.?\d+)"


def page_against_headless(sources: Mapping[str, str], runs: int) -> None:
    ratios, starts = [], []
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, source in sources.items():
            program, page = Path(scratch, f"{name}.bas"), Path(scratch, f"{name}.html")
            program.write_text(timed := _timing_itself(source), "utf-8")
            with redirect_stdout(StringIO()):
                main(["share", str(program), "--speed", "max", "-o", str(page)])
            start, taken = map(min, zip(*(_visit(browser, page) for _ in range(runs)), strict=True))
            native = min(_reported(run_source(timed).output) for _ in range(runs))
            starts.append(start)
            ratios.append(taken / native)
            print(f"{name:10} {taken:.2f} s {ratios[-1]:.1f}x")
        print(f"{'geo. mean':10} {geometric_mean(ratios):.1f}x")
        print(f"start-up {min(starts):.2f} s, size {page.stat().st_size / 1e6:.1f} MB")


def _timing_itself(source: str) -> str:
    report = '65000 T9#=TIMER-T9#:SCREEN 0:PRINT "TOOK";CSNG(T9#):END\n'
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
        done = "it => document.querySelector('main').textContent.match(it)?.[0]"
        return start, _reported(tab.wait_for_function(done, arg=_TOOK, polling=200).json_value())


def _reported(text: str) -> float:
    return float(re.findall(_TOOK, text)[0])
