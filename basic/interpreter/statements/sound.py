"""BEEP, SOUND and NOISE."""

from math import floor, inf

from basic.base.errors import BasicError, Error, Unsupported, in_range
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Evaluate, Step
from basic.interpreter.runtime.binding.macros import illegal
from basic.interpreter.runtime.binding.registry import BYTE, command, statement
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node
from basic.language.values.types import INTEGER, SINGLE
from basic.pc.clock import TICKS_PER_SECOND
from basic.pc.sound.chip_speaker import BEATS_PER_TICK, ChipSpeaker
from basic.pc.sound.sound_chip import VOICES
from basic.pc.sound.speaker import Speaker
from basic.pc.sound.tone import LOUDEST

_SHORTEST_TICKS = 1 / 44  # on the speaker, anything shorter has no end
_WORD = 0xFFFF


@command("beep")
def beep(machine: Machine) -> None:
    """800 Hz for a quarter of a second."""
    machine.speaker.beep()


@statement("sound", holds=(6,), takes="any", shows="frame")
def sound(binder: Binder, *trees: Node | None) -> Step:
    """Queue a tone, by its frequency and its length in clock ticks."""
    speaker = binder.machine.speaker
    if isinstance(speaker, ChipSpeaker):
        operands = binder.options(trees, INTEGER, SINGLE, INTEGER, BYTE)
        return lambda: _sound_on_chip(speaker, len(trees) > 2, *operands)
    # The third, which is never given, fails if junk follows.
    hertz, ticks, junk = binder.options(trees[:2], INTEGER, SINGLE, SINGLE)
    return lambda: _sound(speaker, hertz(), ticks(), len(trees) > 2 or junk())


def _sound(speaker: Speaker, hertz: int, ticks: float | None, has_extras: bool | None) -> None:
    if ticks is None:
        raise BasicError(Error.SYNTAX)
    if has_extras:
        raise Unsupported.TANDY.error(Error.SYNTAX)
    if (ticks := abs(ticks)) > _WORD:
        raise illegal()
    if not ticks:
        speaker.silence()
    else:
        seconds = ticks / TICKS_PER_SECOND if ticks >= _SHORTEST_TICKS else inf
        speaker.play(hertz and in_range(hertz, 37, 32767), seconds)


def _sound_on_chip(speaker: ChipSpeaker, has_extras: bool, *operands: Evaluate) -> None:
    hertz, ticks = operands[0](), operands[1]()
    if ticks is None:
        raise BasicError(Error.SYNTAX)
    if not ticks:
        speaker.silence()
        if has_extras:
            raise BasicError(Error.SYNTAX)
        operands[3]()  # fails if junk follows
        return
    beats = _halved(ticks * 2 * BEATS_PER_TICK)
    volume, voice = operands[2](), in_range(operands[3]() or 0, 0, VOICES - 1)
    if volume in (None, -1) or hertz in (0, 32767):
        volume = LOUDEST
    speaker.sound(voice, hertz & _WORD, beats, in_range(volume, 0, LOUDEST))


@command("noise", BYTE, BYTE, SINGLE, shows="frame")
def noise(machine: Machine, source: int, volume: int, ticks: float) -> None:
    """Queue a noise: sources 0 to 3 buzz, and 4 to 7 hiss."""
    speaker = _with_chip(machine.speaker)
    if not ticks:
        speaker.silence()
        return
    if abs(ticks) > _WORD or not speaker.is_on:
        raise illegal()
    beats = _halved(max(ticks * 32, -32768))
    speaker.noise(in_range(source, 0, 7), beats - beats // 3, in_range(volume, 0, LOUDEST))


@statement("sound_switch")
def sound_switch(binder: Binder, keyword: str, word: str) -> Step:
    """SOUND OFF forbids NOISE. Both switches also pick a loudspeaker, and a host has but one."""

    def switch() -> None:
        speaker = _with_chip(binder.machine.speaker)
        if keyword == "SOUND":
            speaker.silence()
            speaker.is_on = word == "ON"

    return switch


def _with_chip(speaker: Speaker) -> ChipSpeaker:
    if not isinstance(speaker, ChipSpeaker):
        raise Unsupported.TANDY.error(Error.SYNTAX)
    return speaker


def _halved(half_beats: float) -> int:
    """The original keeps a length in a word, so one below zero is very long."""
    if half_beats < -32768:
        raise BasicError(Error.OVERFLOW)
    return (floor(min(half_beats, _WORD) + 0.5) & _WORD) // 2
