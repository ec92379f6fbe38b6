from itertools import pairwise
from math import inf

import pytest

from basic.base.codepages import CP437
from basic.hosts.headless import HeadlessHost
from basic.hosts.live.audio import Audio
from basic.hosts.sdl import Mixer
from basic.hosts.synthesiser import RATE, Synthesiser
from basic.interpreter.runtime.settings import Settings
from basic.language.listings.loading import Loader
from basic.language.listings.reading import Reading
from basic.launch.builder import switch_on
from basic.pc.machines import PC, named
from basic.pc.sound.speaker import Speaker
from basic.pc.sound.tone import Tone, Wave

BEAT = 0.005


def perform(statements, profile=PC, ending="ENDED"):
    """The tones sent, and the seconds that the program was kept waiting."""
    host, tones = HeadlessHost(), []
    host.sound = tones.append
    program = Loader(Reading(CP437, profile.name)).from_text("10 " + statements)
    assert switch_on(host, Settings(profile=profile)).run(program, stay=False).name == ending
    return tones, host.clock.elapsed()


def render(tones, seconds, chunks=1):
    synthesiser = Synthesiser()
    for tone in tones:
        synthesiser.add(tone)
    return [s for _ in range(chunks) for s in synthesiser.take(round(seconds * RATE / chunks))]


@pytest.mark.parametrize(
    ("profile", "statements", "hertz", "seconds"),
    [
        (PC, "BEEP", 800, 0.25),
        (PC, "SOUND 1000,18.2", 1000, 1),
        (PC, 'PLAY "O2 ML L1 A"', 440, 2),
        (PC, 'PLAY "T60 O3 C"', 523, 0.875),
        (PC, 'PLAY "MS N34. P4"', 440, 0.5625),
        (PC, 'PLAY "ML O2 A.."', 440, 0.875),
        (named("tandy"), "BEEP", 805, 0.32),
        (named("tandy"), "SOUND 50,18.2,8,2", 110, 1),
        (named("tandy"), 'PLAY ,,"O2 A"', 440, 0.435),
        (named("tandy"), 'PLAY "O0 ML C1"', 110, 2),
        (named("tandy"), 'PLAY "O6 ML B"', 7990, 0.5),
    ],
)
def test_pitch_and_length(profile, statements, hertz, seconds):
    heard = [sample for sample in render(perform(statements, profile)[0], 2.5) if sample]
    assert len({abs(sample) for sample in heard}) == 1
    assert len(heard) / RATE == pytest.approx(seconds, abs=0.005)
    assert sum(a < b for a, b in pairwise(heard)) / seconds == pytest.approx(hertz, rel=0.01)


def test_oversleeping_leaves_no_gap():
    host, tones = HeadlessHost(), []
    host.sound, host.interactive = tones.append, True
    speaker = Speaker(host, print, print)
    for pause in (0.02, 0.2, 0):
        speaker.play(440, 0.01)
        host.clock.skip(pause)
    gaps = [b.start - a.start - a.seconds for a, b in pairwise(tones)]
    assert gaps == pytest.approx([0, 0.19])


def test_gaps_and_rests_take_their_time():
    tones, _ = perform('PLAY "MS C. P4 C"')
    assert tones[1].start - tones[0].start == pytest.approx(1.25)


@pytest.mark.parametrize(
    ("profile", "statements", "seconds"),
    [
        (PC, "SOUND 100,18.2", 0),
        (PC, "SOUND 100,18.2:SOUND 32767,1", 1),
        (PC, 'PLAY "MF ML CCC"', 1),
        (PC, 'PLAY "MB ML CCC"', 0),
        (PC, 'PLAY "MB ML"+STRING$(35,"C")', 1),
        (named("tandy"), "SOUND 200,18.2,8,0:SOUND 200,18.2,8,1", 1),
        (named("tandy"), 'PLAY "MB":SOUND 200,18.2,8,0:SOUND 200,18.2,8,1', 0),
        (named("tandy"), "NOISE 1,8,18:NOISE 1,8,18", 0),
        (named("tandy"), 'PLAY "MF ML C","ML CCC"', 1.5),
        (named("tandy"), 'PLAY "MB ML C","ML"+STRING$(35,"C")', 1),
    ],
)
def test_a_program_waits_for_the_queue(profile, statements, seconds):
    assert perform(statements, profile)[1] == pytest.approx(seconds, abs=0.01)


@pytest.mark.parametrize("mode", ["MF", "MB"])
def test_voices_stay_in_step(mode):
    """Triplets are rounded, and the second string is more than a queue holds."""
    tones, _ = perform(
        f'FOR I=1 TO 50:PLAY "{mode} T97 L12 CCC","T97 L64"+STRING$(20,"E"),"T97 G":NEXT',
        named("tandy"),
    )
    starts = [[tone.start for tone in tones if tone.voice == voice] for voice in range(3)]
    assert len(starts[2]) == 50
    assert starts[0][::3] == starts[1][::20] == starts[2]
    bars = [later - earlier for earlier, later in pairwise(starts[2])]
    assert max(bars) - min(bars) < BEAT


def test_each_voice_has_its_volume_and_a_step_is_two_decibels():
    tones, _ = perform('PLAY "V5 C V C","C","V0 C"', named("tandy"))
    assert sorted((tone.voice, tone.volume) for tone in tones) == [(0, 5), (0, 15), (1, 15)]
    soft, loud = (max(render([Tone(0, 0, 1, 440, volume)], 0.1)) for volume in (5, 15))
    assert loud == 10 * soft


def test_noise():
    (buzz, hiss), _ = perform("NOISE 0,15,9:NOISE 5,8,9", named("tandy"))
    assert (buzz.wave, round(buzz.hertz), buzz.voice) == (Wave.PERIODIC, 6991, 3)
    assert (hiss.wave, round(hiss.hertz), hiss.volume) == (Wave.WHITE, 3496, 8)
    assert hiss.start == pytest.approx(0.48, abs=BEAT)
    for tone, share in ((buzz, 1 / 15), (hiss, 1 / 2)):
        heard = [sample for sample in render([tone], 1) if sample]
        assert sum(sample > 0 for sample in heard) / len(heard) == pytest.approx(share, rel=0.2)


def test_the_chip_is_at_its_port():
    source = "OUT 192,&HAE:OUT 192,15:OUT 192,&HB3:OUT 192,&HBF:OUT 192,&HE6:OUT 192,&HF0"
    tones, _ = perform(source, named("tandy"))
    assert [(t.voice, round(t.hertz), t.volume, t.seconds, t.wave) for t in tones] == [
        (1, 440, 12, inf, Wave.SQUARE),
        (1, 440, 0, inf, Wave.SQUARE),
        (3, 1748, 15, inf, Wave.WHITE),
    ]
    assert perform(source)[0] == []


@pytest.mark.parametrize("source", ['PLAY "V8"', 'PLAY ,"C"', "SOUND 99,1,,1", "BEEP ON"])
def test_the_pc_hints_at_the_tandy(source, capsys):
    perform(source, ending="ERROR")
    assert "Tandy" in capsys.readouterr().err


def test_voices_are_summed_and_chunks_leave_no_seam():
    tones = [Tone(0, 0.013, 0.5, 331.7), Tone(1, 0, inf, 443.3), Tone(1, 0.31, 0.1, 217.1)]
    apart = zip(render(tones[:1], 1), render(tones[1:], 1), strict=True)
    whole = render(tones, 1)
    assert whole == render(tones, 1, chunks=20) == [a + b for a, b in apart]
    assert not any(whole[round(0.52 * RATE) :])


def test_silence_has_its_time():
    synthesiser = Synthesiser()
    synthesiser.add(Tone(0, 0, inf, 440))
    synthesiser.add(Tone(1, 0.6, 1, 440))
    synthesiser.silence(0.5)
    assert sum(map(bool, synthesiser.take(RATE))) == RATE // 2


class Channel:
    """Stands for pygame's, and moves on only when told."""

    playing = queued = None

    def play(self, chunk):
        self.playing, self.queued = chunk, None

    def queue(self, chunk):
        self.queued = chunk

    def get_busy(self):
        return self.playing is not None

    def get_queue(self):
        return self.queued

    def stop(self):
        self.playing = self.queued = None


@pytest.fixture
def mixer(monkeypatch):
    """An `Audio` in the middle of a tone, its channel, and the spare one."""
    channels = Channel(), Channel()
    monkeypatch.setattr("pygame.mixer.Channel", channels.__getitem__)
    monkeypatch.setattr("basic.hosts.live.audio._LONGEST_DRAIN", 0)
    audio = Audio(Mixer(), lambda: 0.0)
    audio.play(Tone(0, 0, 30, 440))
    yield audio, *channels
    audio.drain()


def test_an_idle_channel_with_a_chunk_queued_is_started_again(mixer):
    audio, channel, _ = mixer
    stuck, channel.playing = channel.queued, None
    audio.feed()
    assert channel.playing is stuck
    assert any(channel.queued.get_raw())


@pytest.mark.parametrize("still_queued", [True, False])
def test_a_change_of_chunk_is_left_to_the_mixer(mixer, still_queued):
    audio, channel, spare = mixer
    following, channel.playing = channel.queued, None
    channel.queued = following if still_queued else None
    spare.stop = lambda: Channel.play(channel, following)
    channel.play = lambda chunk: pytest.fail("playing over the mixer's own start clicks")
    audio.feed()
    audio.feed()
    assert channel.playing is following
    assert channel.queued not in (None, following)


def test_the_mixer_is_fed_and_can_be_missing(monkeypatch):
    audio = Audio(speaker := Mixer(), lambda: 0.0)
    audio.play(Tone(0, 0, 30, 440))
    assert audio.is_playing
    audio.drain()
    speaker.close()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    audio = Audio(Mixer(), lambda: 0.0)
    audio.play(Tone(0, 0, 30, 440))
    assert not audio.is_playing
