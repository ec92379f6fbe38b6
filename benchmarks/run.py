"""Checks each benchmark's result, and times pybasic beside the peers that are present.

    python -m benchmarks.run [NAME...] [--runs N] [--window | --page | --scaling | --against COMMIT]

The original is timed if GWBASIC_EXE is set and dosbox is installed; PC-BASIC, if `pcbasic` is
on the PATH. docs/performance.md has the method.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from itertools import product
from math import inf
from operator import truediv
from pathlib import Path
from statistics import geometric_mean
from timeit import repeat

from basic import Session, run_source
from basic.base.codepages import CP437
from basic.hosts.headless import HeadlessHost
from basic.hosts.live import LiveHost, Setup
from basic.interpreter.runtime.settings import Settings
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.launch import builder
from basic.pc.host import Host
from basic.testing.cases import Case, find_cases
from basic.testing.contents import read_text
from basic.testing.judge import Rules, try_case
from basic.testing.outcome import CLOCK
from basic.testing.scratch import PROGRAM
from benchmarks.instructions import compare_with
from dev.original.dosbox import dosbox, find_exe, use_dos_line_ends

HERE = Path(__file__).parent
PYBASIC = [sys.executable, "-m", "basic", PROGRAM, "--clock", CLOCK.isoformat()]

Runner = Callable[[Path], None]


def call(command: list[str], drive: Path) -> None:
    quiet = subprocess.DEVNULL
    subprocess.run(command, cwd=drive, stdin=quiet, stdout=quiet, check=True)


def original(drive: Path) -> None:
    shutil.copyfile(find_exe() or "", drive / "GWBASIC.EXE")
    dosbox(drive, drive, f"gwbasic {PROGRAM}", 600, HERE / "fastest.conf")


def find_runners() -> dict[str, Runner]:
    runners: dict[str, Runner] = {"pybasic": lambda drive: call([*PYBASIC, "--headless"], drive)}
    if find_exe() and shutil.which("dosbox"):
        runners["DOSBox"] = original
    if shutil.which("pcbasic"):
        runners["PC-BASIC"] = lambda drive: call(["pcbasic", PROGRAM, "-n", "-q"], drive)
    return runners


def timed_source(case: Case) -> str:
    """The program, made to leave BASIC when it is done. The game is cut down to its first move."""
    source = case.program.read_text("cp437")
    if read_text(case.part(".keys")):
        source += "100 THISMOVE=HUMAN:FOR N=0 TO 8:GOSUB 5000:NEXT:END\n"
    return source.replace(": END", ": SYSTEM").replace(":END", ":SYSTEM") + "65000 SYSTEM\n"


def seconds(runner: Runner, source: str, runs: int) -> float:
    times = []
    with tempfile.TemporaryDirectory() as scratch:
        drive = Path(scratch)
        (drive / PROGRAM).write_text(source, "cp437")
        use_dos_line_ends(drive / PROGRAM)
        for _ in range(runs):
            start = time.perf_counter()
            runner(drive)
            times.append(time.perf_counter() - start)
    return min(times)


def compare(cases: list[Case], runners: dict[str, Runner], runs: int) -> None:
    """Times in rounds, so that a slow spell of the computer cannot spoil all runs of a program."""
    start_up = dict.fromkeys(runners, inf)
    whole = {name: [inf] * len(cases) for name in runners}
    for turn, (row, case) in product(range(runs), enumerate(cases)):
        print(f"round {turn + 1}: {case.head.stem}", file=sys.stderr)
        for name, run in runners.items():
            if turn == 0 or name != "PC-BASIC":  # it takes minutes
                whole[name][row] = min(whole[name][row], seconds(run, timed_source(case), 1))
                start_up[name] = min(start_up[name], seconds(run, "10 SYSTEM\n", 1))
    net = {name: [taken - start_up[name] for taken in whole[name]] for name in runners}
    ratios = {name: list(map(truediv, net[name], net["pybasic"])) for name in runners}
    python = seconds(lambda drive: call([sys.executable, "-c", "pass"], drive), "", 2 * runs)
    print(f"{'seconds':10}", *(f"{name:>16}" for name in runners))
    print(f"{'start-up':10}", *(f"{t:16.3f}" for t in start_up.values()), f" (python {python:.3f})")
    for row, case in enumerate(cases):
        cells = (f"{net[name][row]:8.3f} {ratios[name][row]:6.1f}x" for name in runners)
        print(f"{case.head.stem:10}", *cells)
    print(f"{'geo. mean':10}", *(f"{geometric_mean(values):15.1f}x" for values in ratios.values()))


def window_against_headless(cases: list[Case], runs: int) -> None:
    """Timed in this process, since opening a window varies by more than a program takes."""
    from basic.hosts.window import Window

    def taken(host: Host, source: str) -> float:
        interpreter = builder.switch_on(host, Settings())
        program = Loader(Reading(CP437)).from_text(source)
        start = time.perf_counter()
        interpreter.run(program, stay=False)
        return time.perf_counter() - start

    ratios = []
    for case in cases:
        source, headless, window = timed_source(case), [], []
        for _ in range(runs):
            headless.append(taken(HeadlessHost(), source))
            with closing(Window()) as device:
                window.append(taken(LiveHost(device, Setup(speed="max")), source))
        ratios.append(min(window) / min(headless))
        print(f"{case.head.stem:10} {ratios[-1]:.2f}x")
    print(f"{'geo. mean':10} {geometric_mean(ratios):.2f}x")


def peak_memory(source: str) -> float:
    """In megabytes, on Linux. A child's own count would start from this process's size."""
    script = "import basic.cli; basic.cli.main(); print(open('/proc/self/status').read())"
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, PROGRAM).write_text(source)
        command = [sys.executable, "-c", script, PROGRAM, "--headless"]
        output = subprocess.check_output(command, cwd=scratch, text=True)
    return int(output.partition("VmHWM:")[2].split()[0]) / 1024


def scaling(runs: int) -> None:
    def taken(source: str) -> float:
        return min(repeat(lambda: run_source(source), number=1, repeat=runs))

    work = "10 DIM A$(99):FOR I=1 TO {}:A$(I-INT(I/99)*99)=STR$(RND):PRINT I:NEXT\n"
    for turns in (20_000, 200_000):
        print(f"peak memory, {turns} turns: {peak_memory(work.format(turns)):.1f} MB")
    for lines in (130, 1300):
        filler = "".join(f"{n} A=A+1:DATA 1,2,3,4,5,6,7,8,9,10,11,12,13\n" for n in range(9, lines))
        loop = f"1 FOR I=1 TO 200000:GOSUB {lines}:NEXT:END\n"
        loop += f"{lines} RESTORE {lines - 1}:READ A:RETURN\n"
        loading = taken("1 END\n" + filler)
        jumping = taken(loop + filler) - loading
        print(f"{len(filler) // 1000} KB: loading {loading:.3f} s, jumps and READs {jumping:.3f} s")
    for game in sorted(HERE.parent.glob("programs/*.bas")):
        with Session() as session:
            session.load_file(game)
            session.run()
            print(f"a fork of {game.name}: {min(repeat(session.fork, number=1)) * 1000:.1f} ms")
    for count in (100, 1000):
        with tempfile.TemporaryDirectory() as scratch:
            for number in range(count):
                Path(scratch, f"p{number}.bas").write_text("10 PRINT 1\n")
            for words in ("--update", "p0.bas --program *.bas"):
                start = time.perf_counter()
                call([sys.executable, "-m", "basic", "test", "-j1", *words.split()], Path(scratch))
                print(f"{count} programs, test {words}: {time.perf_counter() - start:.1f} s")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--window", action="store_true", help="time the window against headless")
    parser.add_argument("--page", action="store_true", help="time a shared page against headless")
    parser.add_argument("--scaling", action="store_true", help="measure growth with the job")
    parser.add_argument("--against", metavar="COMMIT", help="count instructions, then and now")
    options = parser.parse_args()
    cases = find_cases([HERE / "programs"])
    cases = [case for case in cases if not options.names or case.head.stem in options.names]
    if faults := [fault for case in cases for fault in try_case(case, Rules()).faults]:
        print(*faults, sep="\n")
        return 1
    if options.against:
        compare_with(options.against, {case.head.stem: timed_source(case) for case in cases})
    elif options.scaling:
        scaling(options.runs)
    elif options.page:
        from benchmarks.page import page_against_headless

        page_against_headless({case.head.stem: timed_source(case) for case in cases}, options.runs)
    elif options.window:
        window_against_headless(cases, options.runs)
    else:
        compare(cases, find_runners(), options.runs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
