"""Measures basic/instruments/pace/prices.json on the original, and holds whole programs against it.

    GWBASIC_EXE=path/to/GWBASIC.EXE python -m dev.measure_costs [--no-compare]

DOSBox runs at fixed cycles, so every instruction takes the same time and the BIOS next to none.
Nothing is added for either: the yardstick is the original as it runs there.
"""

import argparse
import json
from pathlib import Path

from basic.instruments.pace.costs import PRICE_LIST
from dev.costs.fitting import charged, fit
from dev.costs.probes import PROBES
from dev.costs.stopwatch import FAST, SLOW, Trial, time_all
from dev.original.dosbox import find_exe

_HERE = Path(__file__).parent
_AHL = Trial((_HERE / "costs" / "ahl.bas").read_text())
_AHL_SECONDS = 24  # on the IBM PC: Creative Computing, November 1983
_BENCHMARKS = _HERE.parent / "benchmarks" / "programs"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure what BASIC costs on the original.")
    parser.add_argument("--no-compare", action="store_true", help="only write the prices")
    options = parser.parse_args()
    if (exe := find_exe()) is None:
        parser.error("GWBASIC_EXE must name a copy of GW-BASIC 3.23")
    ahl, *times = time_all(exe, [_AHL, *PROBES.values()])
    prices = fit(dict(zip(PROBES, times, strict=True)))
    scale = _AHL_SECONDS / charged(_AHL, prices)
    prices = {item: price * scale for item, price in sorted(prices.items())}
    microseconds = {item: round(price * 1e6, 1) for item, price in prices.items()}
    PRICE_LIST.write_text(json.dumps(microseconds, indent=0) + "\n", newline="\n")
    if not options.no_compare:
        _compare(exe, prices, _AHL_SECONDS / ahl)


def _compare(exe: Path, prices: dict[str, float], scale: float) -> None:
    """No benchmark has a say in the prices, so this is a fair test of them."""
    programs = {path.stem: Trial(path.read_text()) for path in sorted(_BENCHMARKS.glob("*.bas"))}
    programs["ahl"] = _AHL
    times: dict[str, float] = {}
    for cycles in (SLOW, FAST):  # only printing uses the ports much
        names = [name for name in programs if (name == "printing") == (cycles == SLOW)]
        times.update(zip(names, time_all(exe, [programs[n] for n in names], cycles), strict=True))
    print(f"{'seconds':10}{'original':>10}{'xt':>10}{'ratio':>8}")
    for name, program in programs.items():
        original, ours = times[name] * scale, charged(program, prices)
        print(f"{name:10}{original:10.1f}{ours:10.1f}{ours / original:8.2f}")


if __name__ == "__main__":
    main()
