"""python -m dev.fuzz SECONDS [SEED [TARGET...]]

Prints each kind of Python exception once, and any run that hangs, and keeps its input.
"""

import os
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from itertools import cycle
from pathlib import Path
from random import Random

from dev.fuzz.editors import EDITOR_TARGETS, ServerFault
from dev.fuzz.targets import TARGETS

PATIENCE = 10  # seconds


def main(seconds: float, seed: int, names: list[str], scratch: Path) -> None:
    os.environ.update(PYBASIC_DEBUG="1", XDG_DATA_HOME=str(scratch / "data"))
    source, end = Random(seed), time.monotonic() + seconds
    runs, seen = Counter[str](), set[object]()
    for target in cycle(it for it in TARGETS + EDITOR_TARGETS if it.__name__ in names or not names):
        if (began := time.monotonic()) > end:
            break
        runs[target.__name__] += 1
        folder, kinds = Path(tempfile.mkdtemp(dir=scratch)), len(seen)
        try:
            target(source, folder)
        except Exception as fault:
            where = traceback.extract_tb(fault.__traceback__)[-1]
            kind = str(fault)[-60:] if isinstance(fault, ServerFault) else where[:2]
            if kind not in seen:
                seen.add(kind)
                print(*traceback.format_exception(fault)[-4:], sep="", end="")
        if target in TARGETS and time.monotonic() - began > PATIENCE:  # editors time themselves
            seen.add(folder)
            print("it hung")
        if len(seen) > kinds:
            print(f"{target.__name__}: see {folder}", flush=True)
        else:
            shutil.rmtree(folder)
    print(*(f"{count} {name}," for name, count in runs.items()), f"{len(seen)} kinds of fault")


if __name__ == "__main__":
    chosen = int(sys.argv[2]) if sys.argv[2:] else 0
    main(float(sys.argv[1]), chosen, sys.argv[3:], Path(tempfile.mkdtemp(prefix="pybasic-fuzz-")))
