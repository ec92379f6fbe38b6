"""The pace, by a clock that moves only when the program sleeps."""

import time

import pytest

from basic.base.codepages import CP437
from basic.base.errors import Exit
from basic.hosts.base import Controls
from basic.hosts.headless import HeadlessHost
from basic.hosts.live import LiveHost, Setup
from basic.hosts.live.device import Command
from basic.hosts.replay import keyscript
from basic.interpreter.runtime.settings import Settings
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.launch import builder

DELAY = "10 FOR I=1 TO 2000:NEXT"
SUMS = "10 FOR I=1 TO 2000:A=A+I:NEXT"
SPRITE = "10 SCREEN 1:DIM S(50):LINE(0,0)-(9,9),2,BF:GET(0,0)-(9,9),S:"
WAYS_OF_WAITING = [
    DELAY,
    "10 FOR I=1 TO 500:X=X+1:NEXT",
    "10 FOR I=1 TO 500\n20 REM wait\n30 NEXT",
    "10 FOR I=1 TO 20:FOR J=1 TO 50:NEXT J,I",
    "10 FOR I=1 TO 100:X=SIN(I):NEXT",
    "10 D=D+1:IF D<300 THEN 10",
    "10 WHILE D<300:D=D+1:WEND",
    "10 WHILE D<300\n20 D=D+1:WEND",
    '10 FOR X=1 TO 75:LOCATE 10,X:PRINT " o>";:NEXT',
    SPRITE + "FOR X=0 TO 99:PUT(X,50),S:PUT(X,50),S:NEXT",
    SPRITE + "FOR X=0 TO 299:PUT(X,50),S,PSET:NEXT",
    "10 SCREEN 1:FOR F=1 TO 60:CIRCLE(160,100),20,1+F MOD 3:NEXT",
    "10 SCREEN 1:FOR R=1 TO 90:CIRCLE(160,100),R:NEXT",
    "10 SCREEN 1:FOR X=1 TO 200:LINE(X,0)-(X,99),3:LINE(X-20,0)-(X-20,99),0:NEXT",
    "10 FOR F=1 TO 12:K$=INKEY$:FOR I=1 TO 105:X=X+I:Y=Y+X:NEXT:PRINT F:NEXT",
    "10 FOR F=1 TO 200:K=STRIG(1):X=X+F:NEXT",
    "10 FOR F=1 TO 3000:K$=INKEY$:NEXT",
    "10 KEY(1) ON:FOR F=1 TO 200:X=X+F:NEXT",
]
COMPUTATIONS = [
    SUMS,
    "10 FOR I=2 TO 2000:IF 10007/I=INT(10007/I) THEN END ELSE NEXT",
    "10 FOR I=1 TO 20:LOCATE 1,1:PRINT I;:FOR J=1 TO 100:A=A+J:NEXT J,I",
    '10 FOR I=1 TO 300:PRINT "line";I:NEXT',
    "10 SCREEN 1:FOR Y=0 TO 20:FOR X=0 TO 99:PSET(X,Y),(X+Y) MOD 4:NEXT X,Y",
    "10 FOR I=1 TO 3:K$=INKEY$:FOR J=1 TO 2000:A=A+J:NEXT J,I",
]


class Sleeper:
    now, controls, speaker = 0.0, Controls(), None

    def __init__(self):
        self.notices, self.events, self._last = [], [], ""

    def gather(self, view, seconds):
        Sleeper.now += max(seconds, 1e-6)
        events, self.events = self.events, []
        return events

    def show(self, view):
        if view.notice not in ("", self._last):
            self.notices.append(view.notice)
        self._last = view.notice


@pytest.fixture
def timed(monkeypatch):
    monkeypatch.setattr(time, "monotonic", lambda: Sleeper.now)

    def run(source, speed, script="", prepare=lambda host: None):
        start, host = Sleeper.now, LiveHost(Sleeper(), Setup(speed=speed, mute=True, script=script))
        prepare(host)
        interpreter = builder.switch_on(host, Settings())
        interpreter.run(Loader(Reading(CP437)).from_text(source), stay=False)
        assert interpreter.error is None
        run.notices = host.device.notices
        return Sleeper.now - start

    return run


@pytest.mark.parametrize("source", WAYS_OF_WAITING)
def test_waiting_takes_as_long_as_on_the_pc(timed, source):
    assert timed(source, "auto") == pytest.approx(timed(source, "xt"), rel=0.25)
    assert timed(source, "xt") > 0.3
    assert timed(source, "max") < 0.1


@pytest.mark.parametrize("source", COMPUTATIONS)
def test_computing_is_not_held_back(timed, source):
    assert timed(source, "auto") < 0.1 and timed(source, "xt") > 2


def test_the_at_is_quicker(timed):
    assert 2 < timed(SUMS, "xt") / timed(SUMS, "at") < 4


@pytest.mark.parametrize(
    "source",
    [
        "10 FOR I=1 TO 30000:X=X+1:NEXT",
        "10 FOR I=1 TO 100:K$=INKEY$:FOR J=1 TO 100:A=A+J:NEXT J,I",
    ],
)
def test_a_stretch_that_shows_nothing_is_capped(timed, source):
    assert 4 < timed(source, "auto") < 6


def test_what_a_menu_does_about_a_key_is_not_held_back(timed):
    menu = '10 IF INKEY$="" THEN 10\n20 FOR I=1 TO 300:A=A+I:NEXT'
    assert timed(menu, "auto", "x") < 0.1 and timed(menu, "xt", "x") > 0.5


def test_sound_keeps_its_time_at_max(timed):
    assert timed("10 SOUND 99,36.4:SOUND 99,1", "max") == pytest.approx(2, abs=0.1)


def test_f11_acts_on_a_running_loop(timed):
    def press_after_a_second(host):
        start = Sleeper.now
        host.more_keys = lambda: (
            Sleeper.now > start + 1
            and host.speed != "max"
            and host.device.events.append(Command.NEXT_SPEED)
        )

    assert timed(SUMS, "xt", prepare=press_after_a_second) < 1.3


def test_f11_is_mentioned_once_to_someone_kept_waiting(timed):
    timed("10 FOR I=1 TO 15000:A=A+I:NEXT", "xt")
    assert sum("F11" in notice for notice in timed.notices) == 1
    timed("10 FOR I=1 TO 15000:K$=INKEY$:NEXT", "auto")
    assert not timed.notices


EXPLOSION = """10 SCREEN 1:DIM S(50):LINE(0,0)-(9,9),2,BF:GET(0,0)-(9,9),S
20 FOR X=0 TO 20:K$=INKEY$:PUT(X,50),S,PSET:SOUND 99,.5:NEXT
30 FOR P=1 TO 60:PUT(RND*300,RND*180),S:SOUND 37+RND*200,.2:CIRCLE(99,99),P:NEXT
40 FOR I=1 TO 300:NEXT:PLAY "L32CDE":CLS:GOTO 20"""


@pytest.mark.parametrize("speed", ["auto", "xt"])
def test_a_run_stopped_mid_game_replays_to_the_same_picture(timed, speed):
    for tenths in range(1, 60, 3):
        hosts = []

        def stop_later(host, when=Sleeper.now + tenths / 10, hosts=hosts):
            hosts.append(host)
            host.clock.tape.recording = True
            host.more_keys = lambda: Sleeper.now > when and host.stop(Exit.ENDED)

        timed(EXPLOSION, speed, prepare=stop_later)
        replay = HeadlessHost(keyscript.write(hosts[0].typist.recording(True), CP437))
        builder.switch_on(replay, Settings()).run(
            Loader(Reading(CP437)).from_text(EXPLOSION), False
        )
        assert replay.screen.picture() == hosts[0].screen.picture(), tenths


def test_each_delay_has_a_cap_of_its_own(timed):
    assert 9 < timed("10 FOR I=1 TO 9000:NEXT:FOR J=1 TO 9000:NEXT", "auto") < 11
    assert 4 < timed("10 FOR I=1 TO 90:A=A+I:FOR J=1 TO 900:NEXT J,I", "auto") < 6
