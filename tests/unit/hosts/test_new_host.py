"""A device of a page is all that a new host needs."""

import io
import pickle
import subprocess
import sys
from pathlib import Path

from basic.base.codepages import CP437
from basic.hosts.base import nothing
from basic.hosts.live import LiveHost, Setup
from basic.pc.input.keyboard import KeyLine
from basic.pc.video.screen import Screen
from tests.unit.hosts.coin_op import CoinOp


def test_a_game_is_played_with_no_pygame_blessed_thread_or_signal():
    command = [sys.executable, Path(__file__).with_name("coin_op.py")]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.stderr == ""
    assert done.stdout.startswith("ENDED\nSpeed: xt True Guess? 3 No Guess? 7 Won")


def test_a_live_runs_state_is_copied_and_its_device_is_shared():
    device = CoinOp([(bool, ["a"]), (bool, [])])
    host = LiveHost(device, Setup(speed="xt"))
    host.attach(Screen(CP437), KeyLine(nothing))
    host.gather(0)
    shared = [device, host.screen]
    pickler = pickle.Pickler(file := io.BytesIO())
    pickler.persistent_id = lambda part: next((n for n in (0, 1) if part is shared[n]), None)
    pickler.dump(host)
    unpickler = pickle.Unpickler(io.BytesIO(file.getvalue()))
    unpickler.persistent_load = shared.__getitem__
    copy = unpickler.load()
    assert copy.device is device and copy.speed == "xt"
    for each in host, copy:
        device.moves = [(lambda seen: False, [])]
        assert each.read_key() & 0xFF == ord("a")
