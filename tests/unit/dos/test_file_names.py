"""The project can be checked out on Windows and macOS."""

import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[3]
FOLDERS = ["basic", "benchmarks", "dev", "docs", "examples", "programs", "tests"]
PATHS = [path for folder in FOLDERS for path in (ROOT / folder).rglob("*")]
REFUSED_BY_WINDOWS = re.compile(r'^(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[<>:"|?*\\]|[. ]$', re.I)


def test_windows_accepts_every_name():
    assert [path for path in PATHS if REFUSED_BY_WINDOWS.search(path.name)] == []


def test_no_two_names_differ_only_in_case():
    counts = Counter(str(path).lower() for path in PATHS)
    assert [path for path, count in counts.items() if count > 1] == []
