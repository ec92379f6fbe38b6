"""PLAY, and its music language."""

from collections.abc import Iterator
from typing import NamedTuple

from basic.base.errors import Error, Unsupported, in_range
from basic.interpreter.runtime.binding.binder import Binder
from basic.interpreter.runtime.binding.expression import Step
from basic.interpreter.runtime.binding.macros import Macro, illegal
from basic.interpreter.runtime.binding.registry import BYTE, function, statement
from basic.interpreter.runtime.machine import Machine
from basic.language.syntax.nodes import Node
from basic.language.values.types import INTEGER, STRING
from basic.pc.sound.chip_speaker import ChipSpeaker
from basic.pc.sound.speaker import Speaker, Voice
from basic.pc.sound.tone import LOUDEST

_TOP_OCTAVE = (4186, 4435, 4699, 4978, 5274, 5588, 5920, 6272, 6645, 7040, 7459, 7902)
_SEMITONES = {
    "C": 0, "C#": 1, "D-": 1, "D": 2, "D#": 3, "E-": 3, "E": 4, "F": 5, "F#": 6, "G-": 6,
    "G": 7, "G#": 8, "A-": 8, "A": 9, "A#": 10, "B-": 10, "B": 11,
}  # fmt: skip
_GAP_EIGHTHS = {"L": 0, "N": 1, "S": 2}
_UNITS_PER_SECOND = 400  # what the original times a note in


class _Note(NamedTuple):
    hertz: int  # 0 for a rest
    units: int
    gap_eighths: int


@function("PLAY", BYTE, returns=INTEGER, of_machine=True)
def notes_queued(machine: Machine, voice: int) -> int:
    """How many notes are waiting to be played."""
    return machine.speaker.notes_queued(voice)


@statement("play", shows="frame")
def play(binder: Binder, *tunes: Node | None) -> Step:
    """Queue the notes of a tune, or of one for each voice."""
    speaker = binder.machine.speaker
    if isinstance(speaker, ChipSpeaker):
        texts = binder.options(tunes, STRING, STRING, STRING)
        return lambda: _play_together(speaker, [Macro(binder, text() or b"") for text in texts])
    evaluate = binder.value(tunes[0], STRING) if tunes[0] else None

    def perform() -> None:
        if evaluate:
            _play_alone(speaker, Macro(binder, evaluate()))
        if len(tunes) > 1:
            raise Unsupported.TANDY.error(Error.SYNTAX)

    return perform


def _play_alone(speaker: Speaker, macro: Macro) -> None:
    for hertz, units, gap_eighths in _notes(speaker, speaker.voices[0], macro):
        gap = units * gap_eighths // 8
        speaker.play(hertz, (units - gap) / _UNITS_PER_SECOND)
        if gap:
            speaker.play(0, gap / _UNITS_PER_SECOND, is_note=False)


def _play_together(speaker: ChipSpeaker, macros: list[Macro]) -> None:
    """Always reads on in the voice that is furthest behind, so none runs dry during a wait."""
    parts = {
        voice: _notes(speaker, voice, macro)
        for voice, macro in zip(speaker.voices, macros, strict=False)
    }
    has_begun = False
    while parts:
        voice = min(parts, key=lambda voice: voice.busy_until if has_begun else 0)
        if (note := next(parts[voice], None)) is None:
            del parts[voice]
            continue
        if not has_begun:
            speaker.line_up()
            has_begun = True
        _add_note(speaker, voice, note)
    speaker.finish()


def _add_note(speaker: ChipSpeaker, voice: Voice, note: _Note) -> None:
    """A beat is two units. The note and its gap are each rounded down, as on the original."""
    hertz, units, gap_eighths = note
    volume = in_range(voice.volume, 0, LOUDEST) if hertz else 0
    speaker.add(voice, hertz, units * (8 - gap_eighths) // 16, volume)
    if gap := units * gap_eighths // 8:
        speaker.add(voice, 0, gap // 2, 0, is_note=False)


def _notes(speaker: Speaker, voice: Voice, macro: Macro) -> Iterator[_Note]:
    """Obeys a tune's commands, as far as each next note."""
    while letter := macro.command():
        match letter:
            case "L":
                voice.length = _number(macro, 1, 64)
            case "T":
                voice.tempo = _number(macro, 32, 255)
            case "O":
                voice.octave = _number(macro, 0, 6)
            case "<" | ">":
                voice.octave = max(0, min(6, voice.octave + (1 if letter == ">" else -1)))
            case "M":
                _set_style(speaker, voice, macro.take())
            case "V":
                _set_volume(speaker, voice, macro)
            case "P":
                if length := _number(macro, 0, 64):
                    yield _dotted(voice, macro, 0, length)
            case "N":
                yield _note(voice, macro, _number(macro, 0, 84))
            case _:
                name = letter + macro.take_if("#", "+", "-").replace("+", "#")
                if name not in _SEMITONES:
                    raise illegal()
                yield _note(voice, macro, 12 * voice.octave + _SEMITONES[name] + 1)


def _number(macro: Macro, low: int, high: int) -> int:
    return in_range(macro.required_byte(), low, high)


def _set_style(speaker: Speaker, voice: Voice, letter: str) -> None:
    if letter in ("B", "F"):
        speaker.in_background = letter == "B"
    elif letter in _GAP_EIGHTHS:
        voice.gap_eighths = _GAP_EIGHTHS[letter]
    else:
        raise illegal()


def _set_volume(speaker: Speaker, voice: Voice, macro: Macro) -> None:
    """Its range is not checked until a note is played."""
    if not isinstance(speaker, ChipSpeaker):
        raise Unsupported.TANDY.error()
    volume = macro.optional_number()
    voice.volume = LOUDEST if volume is None or volume == -1 else volume


def _note(voice: Voice, macro: Macro, number: int) -> _Note:
    """Notes are numbered from 1, and 0 is a rest."""
    octave, semitone = divmod(number - 1, 12)
    hertz = int(_TOP_OCTAVE[semitone] / 2 ** (6 - octave) + 0.5) if number else 0
    length = in_range(macro.digits() & 0xFF, 0, 64)
    return _dotted(voice, macro, hertz, length or voice.length)


def _dotted(voice: Voice, macro: Macro, hertz: int, length: int) -> _Note:
    units = extra = 4 * 60 * _UNITS_PER_SECOND // (voice.tempo * length)
    while macro.take_if("."):
        extra //= 2
        units += extra
    return _Note(hertz, units, voice.gap_eighths if hertz else 0)
