"""A device of a page is all that a new host needs."""

import subprocess
import sys
from pathlib import Path


def test_a_game_is_played_with_no_pygame_blessed_thread_or_signal():
    command = [sys.executable, Path(__file__).with_name("coin_op.py")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.stderr == ""
    assert done.stdout.startswith("ENDED\nSpeed: xt True Guess? 3 No Guess? 7 Won")
