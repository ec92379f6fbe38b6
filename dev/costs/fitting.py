"""Finds the prices at which pybasic's meter charges each probe what the original took."""

from collections.abc import Mapping
from math import fsum

from basic.hosts.headless import HeadlessHost
from basic.instruments.pace.costs import metered
from basic.interpreter.runtime.settings import Settings
from basic.launch import builder
from dev.costs.probes import FREE, PROBES
from dev.costs.stopwatch import Trial

_ROUNDS = 200


def charged(trial: Trial, prices: Mapping[str, float]) -> float:
    interpreter = builder.switch_on(HeadlessHost(), Settings())
    machine, charges = interpreter.machine, list[float]()
    machine.code.add_instrument(
        lambda statement, step: (
            metered(machine, statement, step, charges.append, prices)
            if (statement.line.number or 0) >= 10
            else step
        )
    )
    for line in [*(trial.prelude + trial.lines).splitlines(), "RUN"]:
        interpreter.obey(line.encode())
    if interpreter.error:
        raise RuntimeError(f"{interpreter.error.message} in:\n{trial.lines}")
    return fsum(charges)


def fit(times: Mapping[str, float]) -> dict[str, float]:
    """Each probe in turn settles its own item, until all agree. No price is below nothing."""
    prices = dict.fromkeys([*PROBES, *FREE], 0.0)
    counts = {item: _counts(probe) for item, probe in PROBES.items()}
    for _ in range(_ROUNDS):
        for item, count in counts.items():
            unpaid = times[item] - sum(prices[each] * count[each] for each in count)
            prices[item] = max(0, prices[item] + unpaid / count[item])
    return prices


class _Noting(dict[str, float]):
    """Prices that note which of them are asked for."""

    def __missing__(self, item: str) -> float:
        return self.setdefault(item, 0)

    def get(self, item: str, default: object = None) -> float:
        return self[item if item in PROBES or item in FREE else "other"]


def _counts(probe: Trial) -> dict[str, float]:
    """How many of each item the meter finds in a probe: its charge if that alone costs 1."""
    charged(probe, used := _Noting())
    nothing = dict.fromkeys([*PROBES, *FREE], 0.0)
    return {item: charged(probe, nothing | {item: 1}) for item in used}
