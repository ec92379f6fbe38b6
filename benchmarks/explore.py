"""How much of 20 games `pybasic explore` covers, as `pybasic test --coverage` counts it.

python -m benchmarks.explore FOLDER [SECONDS]
"""

import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

GAMES, SEED = 20, 1978


def draw(folder: Path) -> list[Path]:
    """From those that ask for anything."""
    games = [path for path in sorted(folder.glob("*.bas")) if b"INPUT" in path.read_bytes()]
    return sorted(random.Random(SEED).sample(games, min(GAMES, len(games))))


def score(game: Path, seconds: str) -> int:
    with tempfile.TemporaryDirectory() as cases:
        _pybasic("explore", str(game), cases, "--seconds", seconds)
        report = _pybasic("test", cases, "--coverage")
    found = re.search(rf"{re.escape(game.name)}: statements (\d+)%", report)
    share = int(found[1]) if found else 0
    print(f"{share:3}% {game.name}:", *re.findall(r"\d+ passed.*", report), flush=True)
    return share


def _pybasic(*arguments: str) -> str:
    command = [sys.executable, "-m", "basic", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


if __name__ == "__main__":
    folder, seconds, *_ = *sys.argv[1:], "20"
    print(f"median: {median(score(game, seconds) for game in draw(Path(folder)))}%")
