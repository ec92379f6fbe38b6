"""Runs many cases, and reports on them: as they finish, as a table, or as JUnit XML."""

import re
from collections import Counter
from contextlib import closing
from pathlib import Path
from textwrap import indent
from xml.etree import ElementTree

from basic.base.paths import as_text
from basic.base.reporting import show
from basic.instruments.coverage import report, tally
from basic.testing.cases import Case
from basic.testing.judge import Rules, Verdict
from basic.testing.workers import judge_all

Verdicts = dict[Case, Verdict]
_MOST_IN_DETAIL = 2  # programs
_WIDEST_TABLE = 100
_NOT_IN_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def run_cases(cases: list[Case], rules: Rules, jobs: int) -> Verdicts:
    verdicts, counts = {}, Counter[str]()
    with closing(judge_all(cases, rules, jobs)) as results:
        for number, (case, verdict) in enumerate(zip(cases, results, strict=True), 1):
            verdicts[case], word = verdict, _word(verdict, rules)
            counts[word] += 1
            show(f"[{number}/{len(cases)}] {word} {as_text(case.name)}")
            _show_details(verdict)
    good = "updated" if rules.update else "passed"
    unchanged = f", {counts['unchanged']} unchanged" if counts["unchanged"] else ""
    show(f"{counts[good]} {good}{unchanged}, {counts['FAILED']} failed")
    return verdicts


def run_programs(
    programs: dict[Path, Path], cases: list[Case], rules: Rules, jobs: int
) -> Verdicts:
    """Every case against every program, as a table. `programs` has what each is to be called."""
    # Case by case, so that an endless loop is known for one before its next case starts.
    trials = [case._replace(stand_in=program) for case in cases for program in programs]
    with closing(judge_all(trials, rules, jobs)) as results:
        found = dict(zip(trials, results, strict=True))
    verdicts = {
        case._replace(stand_in=name): _renamed(found[case._replace(stand_in=path)], path, name)
        for path, name in programs.items()
        for case in cases
    }
    rows = {name: [case._replace(stand_in=name) for case in cases] for name in programs.values()}
    failures = [trial for trial in verdicts if verdicts[trial].faults]
    for trial in failures if len(programs) <= _MOST_IN_DETAIL else ():
        show(f"FAILED {trial.name} with {trial.stand_in}")
        _show_details(verdicts[trial])
    table = [["program", *_headings(cases), "passed"]]
    for program, row in rows.items():
        marks = [verdicts[trial].mark for trial in row]
        table.append([as_text(program.as_posix()), *marks, f"{marks.count('ok')}/{len(cases)}"])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for cells in table:
        show("  ".join(map(str.ljust, cells, widths)).rstrip())
    failed = len({trial.stand_in for trial in failures})
    show(f"{len(programs) - failed} of {len(programs)} programs passed every case")
    if failed and len(programs) > _MOST_IN_DETAIL:
        show("To see the differences, give --program just one of them; --csv has each first one.")
    return verdicts


def show_coverage(verdicts: Verdicts) -> tally.Tally:
    """Gives the total."""
    total: tally.Tally = {}
    for verdict in verdicts.values():
        tally.merge(total, verdict.coverage)
    for line in report.summary(total):
        show(line)
    return total


def _renamed(verdict: Verdict, path: Path, name: Path) -> Verdict:
    """A program from a zip goes by its place there."""
    if path == name:
        return verdict
    faults = [it.replace(str(path), str(name)) for it in verdict.faults]
    home, shown = str(path.parent.resolve()), str(name.parent.absolute())
    coverage = {it.replace(home, shown): counts for it, counts in (verdict.coverage or {}).items()}
    return verdict._replace(faults=faults, coverage=coverage)


def _headings(cases: list[Case]) -> list[str]:
    """The cases' names, or numbers with a key above the table."""
    names = [as_text(case.part("").name) for case in cases]
    if len(set(names)) == len(names) and sum(len(name) + 2 for name in names) < _WIDEST_TABLE:
        return names
    for number, case in enumerate(cases, 1):
        show(f"{number}: {as_text(case.name)}")
    return [str(number) for number in range(1, len(cases) + 1)]


def _word(verdict: Verdict, rules: Rules) -> str:
    if verdict.faults:
        return "FAILED"
    return "passed" if not rules.update else "updated" if verdict.is_changed else "unchanged"


def _show_details(verdict: Verdict) -> None:
    for text in (*verdict.faults, *verdict.notes):
        show(indent(text, "    "))


def junit_xml(verdicts: Verdicts) -> bytes:
    root = ElementTree.Element("testsuites")
    totals = {
        "tests": str(len(verdicts)),
        "failures": str(sum(bool(verdict.faults) for verdict in verdicts.values())),
        "errors": "0",
        "time": f"{sum(verdict.seconds for verdict in verdicts.values()):.3f}",
    }
    suite = ElementTree.SubElement(root, "testsuite", totals, name="pybasic")
    for case, verdict in verdicts.items():
        owner = as_text((case.stand_in or case.head).as_posix())
        test = ElementTree.SubElement(
            suite,
            "testcase",
            classname=owner,
            name=as_text(case.name),
            time=f"{verdict.seconds:.3f}",
        )
        if verdict.faults:
            message = verdict.faults[0].partition("\n")[0]
            ElementTree.SubElement(test, "failure", message=message).text = "\n".join(
                verdict.faults
            )
    ElementTree.indent(root)
    text = _NOT_IN_XML.sub("?", ElementTree.tostring(root, "unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'.encode()
