"""What a statement costs on the IBM PC. `python -m dev.measure_costs` measures the prices."""

import json
from collections.abc import Callable
from math import fsum
from pathlib import Path

from basic.instruments.pace.bill import itemise
from basic.instruments.pace.sizes import Prices, gauge_for
from basic.interpreter.runtime.code import Statement, Step
from basic.interpreter.runtime.machine import Machine

PRICE_LIST = Path(__file__).with_name("prices.json")  # in microseconds
PRICES = {item: price / 1e6 for item, price in json.loads(PRICE_LIST.read_bytes()).items()}

# How long each computer takes over a second of the IBM PC's work. DOSBox-X's presets rate
# the 8088 at 240 cycles, which is what Ahl's 24 s come to here, and an 8 MHz 286 at 750.
SHARES = {"xt": 1.0, "at": 240 / 750}

Charge = Callable[[float], None]


def metered(
    machine: Machine, statement: Statement, step: Step, charge: Charge, prices: Prices = PRICES
) -> Step:
    """Runs `step`, and then tells `charge` how many seconds the original would have taken."""
    items = itemise(machine, statement).items()
    # `sum` rounds differently from one Python to the next, and a film would show it.
    fixed = fsum(count * prices.get(item, prices["other"]) for item, count in items)
    if statement.span.keyword == "IF":
        return _metered_if(statement, step, charge, fixed, prices)
    gauge = gauge_for(machine, statement, prices)

    def run() -> Statement | None:
        target = step()
        charge(fixed)
        return target

    if gauge is None:
        return run

    def run_and_gauge() -> Statement | None:
        target, seconds = gauge(step)
        charge(fixed + seconds)
        return target

    return run_and_gauge


def _metered_if(
    statement: Statement, step: Step, charge: Charge, fixed: float, prices: Prices
) -> Step:
    """It either jumps, or goes on, or reads its way to the ELSE or the end of the line."""
    line, span = statement.line, statement.span
    has_jump = span.lexemes[-1].kind == "LINE_NUMBER"
    elses = (each for each in line.statements[statement.index :] if each.span.keyword == "ELSE")
    resumes_at = next((each.span.lexemes[0].start for each in elses), len(line.tokens))
    skipping = (resumes_at - span.end) * prices["byte skipped"]
    otherwise = fixed + (prices["jump of if"] if has_jump else skipping)

    def run() -> Statement | None:
        target = step()
        charge(fixed if target is statement.next else otherwise)
        return target

    return run
