"""What the recorder cannot show: the monochrome picture, and timers that repeat themselves."""

import pickle
from datetime import datetime

import pytest

from basic.base.codepages import CP437
from basic.hosts.headless import HeadlessHost
from basic.hosts.terminal.cells import Renderer
from basic.pc.clock import Clock
from basic.pc.computer import Computer
from basic.pc.machines import PC
from basic.pc.timer import Timer

BLACK, GREY, WHITE = (0, 0, 0), (170, 170, 170), (255, 255, 255)


@pytest.fixture
def pc():
    pc = Computer(HeadlessHost(), CP437, PC, lambda: None)
    pc.screen.set_mode(PC.modes.monochrome)
    return pc


@pytest.mark.parametrize(
    ("attribute", "ink", "paper", "underlined"),
    [
        (0x07, GREY, BLACK, False),
        (0x01, GREY, BLACK, True),
        (0x09, WHITE, BLACK, True),
        (0x1E, WHITE, BLACK, False),
        (0x70, BLACK, GREY, False),
        (0x08, BLACK, BLACK, False),
    ],
)
def test_monochrome_attributes_in_pictures_and_terminals(pc, attribute, ink, paper, underlined):
    pc.bus.write_block(0xB0000, bytes([ord("H"), attribute]))
    picture = pc.screen.picture()
    lines = [{picture.palette[p] for p in picture.pixels[y * 640 :][:8]} for y in (0, 4, 15)]
    assert lines == [{paper}, {ink, paper}, {ink if underlined else paper}]
    assert Renderer(pc.screen).rows(blink_on=True)[0][0] == ("H", ink, paper, underlined)


def test_a_block_may_run_off_the_monochrome_memory(pc):
    pc.bus.write_block(0xB7FFE, b"abcd")
    assert (pc.bus.read_block(0xB7FFE, 4), len(pc.screen.text_memory)) == (b"abcd", 0x8000)


def test_the_monochrome_retrace_comes_and_goes(pc):
    assert {pc.bus.port_in(0x3BA) & 1 for _ in range(4)} == {0, 1}


@pytest.mark.parametrize(("start", "hour"), [(None, 3), (datetime(1987, 6, 15, 12), 12)])
def test_poked_ticks_set_the_time_unless_it_is_scripted(start, hour):
    clock = Clock(start)
    for index, byte in enumerate((200, 0, 3, 0)):
        clock.set_tick_byte(index, byte)
    assert (clock.ticks() >> 16, clock.read() // 360_000) == (3, hour)


def counts(timer):
    return [timer.port_in(0x40) | timer.port_in(0x40) << 8 for _ in range(50)]


def test_a_replay_reads_the_same_counts():
    live, replay = Clock(real_time=True), Clock()
    live.set_moment(12.34)
    live.tape.recording = True
    seen = counts(Timer(live))
    replay.tape.load("elapsed", map(tuple, live.tape.recorded["elapsed"]))
    assert counts(Timer(replay)) == seen
    assert len(set(seen)) > 40


def test_a_copy_of_the_timer_goes_on_alike():
    timer = Timer(Clock())
    counts(timer)
    assert counts(pickle.loads(pickle.dumps(timer))) == counts(timer)
