"""Runs a case, and either compares it with its golden files or writes them."""

import time
from typing import NamedTuple

from basic.base.errors import Exit, LoadError
from basic.base.paths import describe
from basic.base.reporting import harmless
from basic.instruments.coverage.tally import Tally
from basic.testing import update
from basic.testing.cases import GOLDENS, Case
from basic.testing.differences import (
    differences,
    first_difference,
    mishap,
    pins_only_transcript,
    types_at_ok,
)
from basic.testing.matching import EXACT
from basic.testing.outcome import Outcome, run_case
from basic.testing.ownership import Claims, is_blank
from basic.testing.scratch import Siblings
from basic.testing.summary import read_summary
from basic.testing.switches import read_switches

TIMEOUT = 30.0
TIMED_OUT, _NOT_LOADED = "timed out", "did not load"
_COMPARED = [suffix for suffix in GOLDENS if suffix != ".summary"]


class Rules(NamedTuple):
    update: bool = False
    transcript: bool = False  # whether an update starts one
    timeout: float = TIMEOUT
    force: bool = False  # whether an update replaces what no summary lists
    claims: Claims | None = None  # of all the cases in the run
    sound: bool = False  # whether an update starts to pin it
    transcript_only: bool = False
    coverage: bool = False
    siblings: Siblings | None = None  # shared by all the cases in the run
    match: str = EXACT


class Verdict(NamedTuple):
    faults: list[str]
    notes: tuple[str, ...] = ()
    is_changed: bool = False  # by an update
    coverage: Tally | None = None
    seconds: float = 0.0
    reason: str = "not run"  # for the faults, in a few words

    @property
    def mark(self) -> str:
        return self.reason if self.faults else "ok"

    @property
    def first_difference(self) -> str:
        return first_difference(self.faults[0]) if self.faults else ""


def try_case(case: Case, rules: Rules) -> Verdict:
    """Its words are safe to show."""
    began = time.monotonic()
    if rules.update or case.has(*_COMPARED):
        verdict = _attempt(case, rules)
    else:
        verdict = Verdict([f"no golden files; make them with: pybasic test --update {case.head}"])
    return verdict._replace(
        faults=[harmless(fault) for fault in verdict.faults],
        notes=tuple(map(harmless, verdict.notes)),
        seconds=time.monotonic() - began,
    )


def _attempt(case: Case, rules: Rules) -> Verdict:
    try:
        types = _pins(case, rules).the_rest if rules.update else types_at_ok(case)
        switches = read_switches(case)
        outcome = run_case(case, rules.timeout, switches, rules.coverage, rules.siblings, types)
        return _verdict(case, outcome, rules)._replace(coverage=outcome.coverage)
    except OSError as error:
        return Verdict([describe(error)])
    except LoadError as error:
        return Verdict([str(error)], reason=_NOT_LOADED)
    except ValueError as error:
        return Verdict([str(error)])


def _verdict(case: Case, outcome: Outcome, rules: Rules) -> Verdict:
    if outcome.exit is Exit.TIMEOUT:
        where = "" if outcome.line is None else f", in line {outcome.line}"
        fault = f"still running after {rules.timeout:g} s{where}; --timeout allows longer"
        return Verdict([fault], reason=TIMED_OUT)
    if not rules.update:
        faults = list(differences(case, outcome, not case.stand_in, rules.match))
        if faults and outcome.is_empty:
            return Verdict([f"{case.program}: no program was loaded"], reason=_NOT_LOADED)
        return Verdict(faults, reason=mishap(case, outcome) or "wrong output")
    changes = update.changes_for(case, outcome, _pins(case, rules))
    if refusals := update.carry_out(case, changes, rules.force, rules.claims):
        return Verdict(refusals)
    notes = tuple(filter(None, [outcome.warning, *outcome.doubts, *outcome.messages]))
    return Verdict(list(differences(case, outcome, draws=True)), notes, bool(changes))


def _pins(case: Case, rules: Rules) -> update.Pins:
    """An empty transcript asks for one beside the rest."""
    is_pinned = read_summary(case) or not is_blank(case.part(".transcript"))
    stays_alone = pins_only_transcript(case) and is_pinned
    alone = rules.transcript_only or bool(stays_alone)
    transcript = rules.transcript or alone or case.has(".transcript")
    return update.Pins(transcript, rules.sound or case.has(".sound"), the_rest=not alone)
