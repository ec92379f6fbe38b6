"""Times the findings for a program after each of many edits, as an editor would ask for them.

    python -m benchmarks.editing [PROGRAM...]

With no program, it makes up one of the size of the collection's largest.
"""

import random
import sys
import time
from pathlib import Path
from statistics import median, quantiles

from basic.analysis.document import Document
from basic.language.listings.decoding import listing_text
from basic.language.listings.loading import Loader, is_saved_form
from basic.language.listings.reading import Reading
from basic.language.program.formats import ascii_file

TYPED = ':IF A>1 THEN PRINT "x";A'
PLACES = 4


def made_up() -> str:
    rows = ["1 " + ":".join(f"GOSUB {number}" for number in range(10, 100, 10)) + ":END"]
    for at in range(10, 26000, 30):
        rows += [
            f"{at} FOR I=1 TO {at}:V{at % 70}=V{at % 70}+SIN(I):NEXT 'a remark on it",
            f'{at + 10} IF V{at % 70}>{at} THEN PRINT "this is line {at}";I ELSE {at}',
            f"{at + 20} LOCATE 1,1:IF I THEN RETURN",
        ]
    return "\n".join(rows)


def text_of(path: Path) -> str:
    data, reading = path.read_bytes(), Reading()
    if is_saved_form(data):
        data = ascii_file(Loader(reading).from_bytes(data))
    return listing_text(data, reading.codepage)[0]


def measure(text: str, path: Path | None) -> str:
    """Types a statement, a key at a time, at the ends of a few rows. In processor time."""
    rows, reading = text.replace("\r\n", "\n").split("\n"), Reading()

    def milliseconds() -> float:
        start = time.process_time()
        _ = Document("\n".join(rows), reading, path).findings
        return (time.process_time() - start) * 1000

    first, times = milliseconds(), []
    for row in random.Random(1).sample(range(len(rows)), min(PLACES, len(rows))):
        for key in TYPED:
            rows[row] += key
            times.append(milliseconds())
    return (
        f"{len(rows)} rows: opening {first:.0f} ms; an edit {median(times):.0f} ms at the median,"
        f" {quantiles(times, n=20)[-1]:.0f} at the 95th percentile, {max(times):.0f} at most"
    )


if __name__ == "__main__":
    for program in map(Path, sys.argv[1:]):
        print(f"{program.name}, {measure(text_of(program), program)}")
    if not sys.argv[1:]:
        print(measure(made_up(), None))
