"""The checker calls nothing an error that the original was recorded running without one."""

import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from basic.analysis.checker import find_faults
from basic.base.codepages import CP437
from basic.base.errors import BasicError, LoadError
from basic.interpreter import prompt as interpreter
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.pc.machines import named

RECORDINGS = Path(__file__).parents[2] / "conformance"


@pytest.fixture
def sound_statements(command, lay_out, tmp_path, monkeypatch):
    """Replays a case, as the conformance tests do: the statements that ran and never failed."""
    bind, ran, failed = interpreter.bind_statement, set(), set()

    def watched(machine, statement):
        step, line, lexemes = bind(machine, statement), statement.line, statement.span.lexemes
        place = (line.number, line.tokens, lexemes[0].start if lexemes else 0, statement.span.end)

        def run():
            try:
                following = step()
            except BasicError:
                failed.add(place)
                raise
            ran.add(place)
            return following

        return run

    def replay(case, switches):
        ran.clear(), failed.clear()
        drive, keys = tmp_path / case.stem, case.with_suffix(".keys")
        with suppress(FileNotFoundError):
            shutil.copytree(case.with_suffix(".files"), drive)
        lay_out({f"{case.stem}/CASE.BAS": case.read_bytes()})
        with monkeypatch.context() as patch:
            patch.setattr(interpreter, "bind_statement", watched)
            typed = ["--keys", keys] if keys.exists() else []
            command(drive / "CASE.BAS", "--headless", "--stay", *typed, *switches)
        return ran - failed

    return replay


@pytest.mark.parametrize("topic", sorted(it.name for it in RECORDINGS.iterdir() if it.is_dir()))
def test_no_error_on_what_ran(topic, sound_statements):
    wrong = []
    for case in sorted((RECORDINGS / topic).glob("*.bas")):
        file = case.with_suffix(".switches")
        switches = file.read_text().split() if file.exists() else []
        loader = Loader(Reading(CP437, "tandy" if "tandy" in switches else "pc"))
        try:
            program = loader.from_file(case)
        except LoadError:
            continue
        # A missing line is an error in the text, even if this run did not take that branch.
        faults = find_faults(program, named(loader.reading.machine))
        errors = [it for it in faults if not it.is_warning and "is no line" not in it.message]
        for number, tokens, start, end in sound_statements(case, switches) if errors else ():
            wrong += [
                f"{case.stem} {number}: {it.message}"
                for it in errors
                if (it.line, program.lines[it.line]) == (number, tokens)
                and start <= it.offset < end
            ]
    assert not wrong, "\n".join(wrong)
