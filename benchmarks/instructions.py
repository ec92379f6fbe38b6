"""Counts the processor's instructions with valgrind, which repeats to 1% where times do not."""

import io
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from basic.testing.outcome import CLOCK

ROOT = Path(__file__).parents[1]
START_UP = "start-up"


def count(tree: Path, source: str) -> int:
    """For the whole process, with the package in `tree`."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "P.BAS").write_text(source, "cp437")
        command = [sys.executable, "-m", "basic", "P.BAS", "--headless", "--clock", str(CLOCK)]
        environment = os.environ | {"PYTHONPATH": str(tree), "PYTHONHASHSEED": "0"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        for wrapper in ([], ["valgrind", "--tool=cachegrind", "--cache-sim=no"]):  # caches first
            done = subprocess.run(
                [*wrapper, *command], cwd=scratch, env=environment, input=b"", capture_output=True
            )
            done.check_returncode()
    match = re.search(rb"I\s+refs:\s+([\d,]+)", done.stderr)
    assert match
    return int(match[1].replace(b",", b""))


def compare_with(commit: str, sources: dict[str, str]) -> None:
    """Each program is counted less the start-up."""
    sources = {START_UP: "10 SYSTEM\n", **sources}
    with tempfile.TemporaryDirectory() as old, ThreadPoolExecutor(os.cpu_count()) as pool:
        archive = subprocess.check_output(["git", "archive", commit, "basic"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(old)
        then, now = (
            dict(zip(sources, pool.map(partial(count, tree), sources.values()), strict=True))
            for tree in (Path(old), ROOT)
        )
    print(f"{'millions':10} {commit:>10} {'now':>10}")
    for name in sources:
        before, after = (it[name] - it[START_UP] * (name != START_UP) for it in (then, now))
        print(f"{name:10} {before / 1e6:10.0f} {after / 1e6:10.0f} {before / after:6.2f}x")
