"""Counts statements and branches as they run, each for the file that it came from."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from basic.base.errors import LoadError
from basic.dos.drives import DiskPlace
from basic.instruments.coverage.tally import Counts, Tally, blank_counts, place
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Kind
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine
from basic.language.listings.loading import Loader, read_file
from basic.language.program.store import Program
from basic.language.syntax.nodes import Node


class Probe:
    """`originals` has the file that each one on the machine's drives is a copy of."""

    def __init__(self, machine: Machine, first: Path, originals: dict[Path, Path]) -> None:
        self.tally: Tally = {}
        self._machine, self._originals = machine, originals
        self._programs: dict[str, Program] = {}  # the one read last comes last
        self._meet(first, first)
        machine.code.add_instrument(self._counted, innermost=True)
        machine.files.on_read = self._note_read

    def _note_read(self, place: DiskPlace) -> None:
        if original := self._originals.get(copy := Path(str(place))):
            self._meet(original, copy)

    def _meet(self, original: Path, copy: Path) -> None:
        path, settings = str(original.resolve()), self._machine.settings
        if path in self._programs:
            self._programs[path] = self._programs.pop(path)
            return
        loader = Loader(settings.reading, path)
        with suppress(LoadError):  # BLOAD reads whole files too
            program = self._programs[path] = loader.from_bytes(read_file(copy))
            rows = {number: row.number for number, row in loader.sources.items()}
            self.tally[path] = dict(blank_counts(program, rows))

    def _counted(self, statement: Statement, step: Step) -> Step:
        counts = self._counts_of(statement)
        if counts is None:
            return step
        if counts["branches"]:
            step = _BranchCounter(self._machine, statement, counts["branches"]).step()

        def count_and_run() -> Statement | None:
            counts["runs"] += 1
            return step()

        return count_and_run

    def _counts_of(self, statement: Statement) -> Counts | None:
        """After a MERGE, the lines in memory are from several files."""
        line = statement.line
        for path, program in reversed(self._programs.items()):
            if line.number is not None and program.lines.get(line.number) == line.tokens:
                return self.tally[path].get(place(line.number, statement.index))
        return None


class _BranchCounter(Binder):
    """Watches the value that decides, since two branches may lead to the same place."""

    def __init__(self, machine: Machine, statement: Statement, branches: list[int]) -> None:
        super().__init__(machine, statement)
        self._branches = branches
        tree = statement.parsed.tree
        self._decider = tree.children[0] if tree else None

    def condition(self, tree: Node) -> Evaluate:
        test, branches = super().condition(tree), self._branches

        def test_and_count() -> Any:
            result = test()
            branches[not result] += 1
            return result

        return test_and_count if tree is self._decider else test

    def value(self, tree: Node, kind: Kind) -> Evaluate:
        choose, branches = super().value(tree, kind), self._branches

        def choose_and_count() -> Any:
            choice = choose()
            branches[min(choice, len(branches)) - 1] += 1
            return choice

        return choose_and_count if tree is self._decider else choose
