"""Scores pybasic on every different .bas file of a collection.

    GWBASIC_EXE=... TANDY_EXE=... python -m dev.collection COLLECTION FOLDER [--again]

FOLDER gets a golden case for each program, and a NAME.verdict. A run that was stopped goes on from
where it was. It needs Debian's dosbox, nasm and faketime.
"""

import argparse
import re
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

from basic.testing.cases import Case
from dev.collection.steps import DIFFERENT, IDENTICAL, ON_PURPOSE, verdict_on
from dev.original.dosbox import exe_variable, find_exe


def cases_for(collection: Path, folder: Path) -> dict[Path, Case]:
    """By program. Of files with the same bytes, the first stands for all."""
    paths = sorted(path for path in collection.rglob("*") if path.suffix.lower() == ".bas")
    different = {path.read_bytes(): path for path in reversed(paths) if path.is_file()}
    cases = {}
    for path in sorted(different.values()):
        topic, *rest = path.relative_to(collection).parts
        cases[path] = Case(folder / topic / (re.sub(r"\W", "_", "/".join(rest)) + ".bas"))
    return cases


def settle(program: Path, case: Case) -> None:
    try:
        verdict = verdict_on(program, case)
    except Exception:
        verdict = f"{DIFFERENT}\n{traceback.format_exc()}"
    case.part(".verdict").write_text(verdict + "\n", encoding="utf-8")
    print(f"{case.name}: {_kind(case)}", flush=True)


def _kind(case: Case) -> str:
    return case.part(".verdict").read_text(encoding="utf-8").partition("\n")[0]


def report(cases: list[Case]) -> None:
    kinds = Counter(map(_kind, cases))
    for kind, count in kinds.most_common():
        print(f"{count:6} {kind}")
    scored = [case for case in cases if _kind(case) in (IDENTICAL, ON_PURPOSE, DIFFERENT)]
    reach = median(float(case.part(".reach").read_text()) for case in scored)
    share = kinds[IDENTICAL] / len(scored)
    print(f"{kinds[IDENTICAL]} of {len(scored)} recorded are identical: {share:.1%}")
    print(f"their keys reach a median of {reach:.0%} of the statements")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collection", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--again", action="store_true", help="score the same recordings afresh")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    for is_tandy in False, True:  # or its programs would be put down for good as unrecordable
        if not find_exe(is_tandy):
            parser.error(f"set {exe_variable(is_tandy)} to the path of the original")
    cases = cases_for(options.collection.resolve(), options.folder.resolve())
    for case in cases.values() if options.again else ():
        case.part(".verdict").unlink(missing_ok=True)
    due = {program: case for program, case in cases.items() if not case.has(".verdict")}
    with ProcessPoolExecutor(options.jobs) as pool:
        list(pool.map(settle, due, due.values()))
    report(list(cases.values()))


if __name__ == "__main__":
    main()
