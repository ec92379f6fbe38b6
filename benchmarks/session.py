"""What a call to a `Session` costs, in milliseconds of the processor's time.

python -m benchmarks.session
"""

import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from timeit import repeat

from basic import Session
from basic.testing.outcome import CLOCK

GAME = Path(__file__).parents[1] / "programs" / "minimax.bas"
CALLS = 200
WAITS = {
    "INPUT": "10 INPUT A$:GOTO 10",
    "INKEY$": '10 IF INKEY$="" THEN 10 ELSE 10',
    "INPUT$(1)": "10 A$=INPUT$(1):GOTO 10",
    "a wait that is replayed": "10 PRINT INPUT$(1):GOTO 10",
}


def report(name: str, source: str, call: Callable[[Session], object]) -> None:
    with Session(clock=CLOCK) as session:
        session.load_source(source)
        session.run()
        times = repeat(lambda: call(session), timer=time.process_time, number=CALLS, repeat=3)
    print(f"{min(times) / CALLS * 1000:6.2f} {name}")


if __name__ == "__main__":
    answers = cycle("H012345678")  # each question refuses those that are not for it
    report("a turn of minimax", GAME.read_text(), lambda it: it.type(next(answers) + "\n"))
    for name, source in WAITS.items():
        report(name, source, lambda it: it.type("\n"))
    report("a tiny run", "10 PRINT 1", Session.run)
