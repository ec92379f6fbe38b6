"""Puts every file of a collection through the checker and a short run, and looks for faults.

    python -m dev.survey FOLDER

Each run has a scratch copy of the file's folder, since some programs delete files. A Python
exception, or a run that outlasts its timeout, is printed; BASIC's own errors are only counted.
"""

import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

from basic import LoadError, run_file
from basic.analysis.reports import examine
from basic.language.listings.reading import Reading
from basic.launch.target import Target
from basic.testing.outcome import CLOCK

ANSWERS = "1\n2\nY\n3\n5\nN\n10\n2,3\n1\n4\n7\n2\n"
TIMEOUT, PATIENCE = 1, 10
_LARGEST_FOLDER = 8_000_000


def try_file(path: Path) -> str:
    neighbours = [other for other in path.parent.iterdir() if other.is_file()]
    if sum(other.stat().st_size for other in neighbours) > _LARGEST_FOLDER:
        neighbours = []
    start = time.monotonic()
    try:
        examine(Target(path), Reading(), lambda note: None)
        with tempfile.TemporaryDirectory() as drive:
            for other in neighbours:
                shutil.copyfile(other, Path(drive, other.name))
            start = time.monotonic()
            result = run_file(path, ANSWERS, drive=drive, clock=CLOCK, timeout=TIMEOUT)
    except LoadError as error:
        return "refused: " + str(error).rpartition(": ")[2][:30]
    except Exception:
        print(path, *traceback.format_exc().splitlines()[-4:], sep="\n", flush=True)
        return "PYTHON EXCEPTION"
    if time.monotonic() - start > PATIENCE:
        print(path, "hung", flush=True)
        return "HUNG"
    if result.error is None:
        return result.exit.name
    hint = result.error.hint or ""
    return hint if "needs" in hint else result.error.message


if __name__ == "__main__":
    files = [path for path in sorted(Path(sys.argv[1]).rglob("*")) if path.is_file()]
    with Pool() as pool:
        outcomes = Counter(pool.imap_unordered(try_file, files, chunksize=8))
    for outcome, count in outcomes.most_common():
        print(f"{count:6} {outcome}")
    print(f"{len(files):6} files")
