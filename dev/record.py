"""Makes a case's golden files from what GW-BASIC 3.23 does: python -m dev.record PATH...

Needs dosbox and nasm, and the path of GWBASIC.EXE in the variable GWBASIC_EXE. A case whose
switches say `--machine tandy` is recorded on Tandy's GW-BASIC 2.02, whose path is in TANDY_EXE.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from basic.base.errors import Exit
from basic.launch.choices import Choices
from basic.testing.cases import Case, find_cases
from basic.testing.contents import fingerprints, read_changes, read_text
from basic.testing.outcome import Outcome
from basic.testing.scratch import PROGRAM, Scratch
from basic.testing.update import Pins, carry_out, changes_for
from dev.original.dosbox import Job, exe_variable, find_exe, run_jobs, use_dos_line_ends

_MACHINE = re.compile(r"--machine[= ]+(\w+)")


def record(
    case: Case, timeout: float, cycles: int | None = None, after_system: bool = False
) -> Outcome:
    keys, switches = read_text(case.part(".keys")), read_text(case.shared_part(".switches"))
    is_tandy = "tandy" in _MACHINE.findall(switches)
    if not (exe := find_exe(is_tandy)):
        raise ValueError(f"set {exe_variable(is_tandy)} to the path of the original")
    with tempfile.TemporaryDirectory() as scratch:
        drive = Scratch(case, Choices(), Path(scratch)).drives["C"]
        use_dos_line_ends(drive / PROGRAM)
        before = fingerprints(drive)
        job = Job(drive, keys, _MACHINE.sub("", switches).strip())
        (result,) = run_jobs(
            exe, [job], timeout, is_tandy=is_tandy, cycles=cycles, after_system=after_system
        )
        if result is None:
            raise ValueError("the original left BASIC, or never waited for a key")
        written = read_changes(drive, before)
    text, png = result.video.text(), result.video.png()
    screen = text or "(graphics)"
    return Outcome(Exit.ENDED, screen, text is not None, png, "", written, result.printer)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    parser.add_argument("--show", action="store_true", help="print each text screen")
    parser.add_argument("--force", action="store_true", help="replace any file in the way")
    parser.add_argument("--timeout", type=float, default=60)
    options = parser.parse_args()
    failed = False
    for case in find_cases(options.paths):
        try:
            outcome = record(case, options.timeout)
            if refusals := carry_out(case, changes_for(case, outcome, Pins()), options.force):
                raise ValueError("; ".join(refusals))
        except (ValueError, OSError, subprocess.SubprocessError) as error:
            failed = True
            print(f"{case.name}: not recorded: {error}")
        else:
            print(f"--- {case.name}\n{outcome.screen.rstrip()}" if options.show else case.name)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
