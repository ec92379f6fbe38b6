"""Runs golden cases as pytest tests. Opt in with `-p basic.pytest_plugin`."""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from basic.base.errors import UsageError
from basic.base.paths import as_text
from basic.base.reporting import say
from basic.instruments.coverage import report as coverage_report
from basic.instruments.coverage.tally import Tally, merge
from basic.launch.outputs import LCOV, guard, write_output
from basic.testing.cases import Case, Finder, is_head
from basic.testing.judge import TIMEOUT, Rules, try_case
from basic.testing.line_ends import protect
from basic.testing.matching import EXACT, MATCHES
from basic.testing.ownership import Claims
from basic.testing.scratch import Siblings

_FINDER = pytest.StashKey[Finder]()
_RULES = pytest.StashKey[Rules]()
_UPDATED = pytest.StashKey[list[Case]]()


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("pybasic")
    group.addoption("--basic-update", action="store_true", help="write the golden files")
    group.addoption("--basic-force", action="store_true", help="replace any file in their way")
    group.addoption("--basic-match", choices=MATCHES, default=EXACT, help="how to compare text")
    group.addoption("--basic-timeout", type=float, default=TIMEOUT, help="seconds for each case")
    group.addoption("--basic-coverage", action="store_true", help="show what BASIC has run")
    group.addoption("--basic-coverage-lcov", type=Path, metavar="FILE", help="write that as lcov")


def pytest_configure(config: pytest.Config) -> None:
    config.stash[_FINDER], config.stash[_UPDATED] = Finder(), []
    if lcov := config.option.basic_coverage_lcov:
        try:
            guard([(lcov, LCOV)])
        except UsageError as error:
            raise pytest.UsageError(str(error)) from None
    if lcov or config.option.basic_coverage:
        config.pluginmanager.register(_Coverage(config), "pybasic-coverage")


class _Coverage:
    """A case's counts travel on its report, which is all that leaves a worker of xdist."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._total: Tally = {}

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if isinstance(item, GoldenTest) and report.when == "call":
            report.basic_coverage = item.coverage

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        merge(self._total, getattr(report, "basic_coverage", None))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if hasattr(self._config, "workerinput"):
            return
        terminalreporter.section("BASIC coverage")
        for line in coverage_report.summary(self._total):
            terminalreporter.line(line)
        if path := self._config.option.basic_coverage_lcov:
            try:
                write_output(path, LCOV, coverage_report.lcov(self._total))
            except UsageError as error:
                terminalreporter.line(str(error))


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    root = parent.config.rootpath
    if not is_head(
        file_path, below=root if file_path.is_relative_to(root) else file_path.parent.parent
    ):
        return None
    return ProgramFile.from_parent(parent, path=file_path)


@pytest.hookimpl(tryfirst=True)  # before any are deselected
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    cases = [item.case for item in items if isinstance(item, GoldenTest)]
    config.stash[_RULES] = Rules(
        config.option.basic_update,
        timeout=config.option.basic_timeout,
        force=config.option.basic_force,
        claims=Claims(cases if config.option.basic_update else []),
        coverage=config.pluginmanager.has_plugin("pybasic-coverage"),
        siblings=Siblings(),
        match=config.option.basic_match,
    )


def pytest_sessionfinish(session: pytest.Session) -> None:
    for trouble in protect(session.config.stash[_UPDATED]):
        say(trouble)


class ProgramFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        for case in self.config.stash[_FINDER].cases_of(self.path):
            yield GoldenTest.from_parent(self, name=as_text(case.part("").name), case=case)


class GoldenTest(pytest.Item):
    def __init__(self, *, case: Case, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.case = case
        self.coverage: Tally | None = None

    def runtest(self) -> None:
        rules = self.config.stash[_RULES]
        verdict = try_case(self.case, rules)
        self.coverage = verdict.coverage
        for note in verdict.notes if rules.update else ():
            self.warn(pytest.PytestWarning(f"{self.name}: {note}"))
        if verdict.faults:
            pytest.fail("\n".join(verdict.faults), pytrace=False)
        if rules.update:
            self.config.stash[_UPDATED].append(self.case)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
