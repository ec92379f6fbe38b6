"""Keyboard layouts and the clipboard, as SDL presents them.

The X11 sequences were noted from a real server. The others follow SDL's rules for those systems.
"""

import os
from types import SimpleNamespace

import pytest

from basic.base.codepages import Codepage
from basic.hosts.live import LiveHost, Setup
from basic.hosts.live.input import BUFFER_SIZE
from basic.hosts.sdl import load_pygame
from basic.hosts.window import Window, clipboard, keys
from basic.pc.input.keyboard import Keyboard, KeyLine
from basic.pc.input.keys import NAMED, Shift, character_key
from basic.pc.video.screen import Screen

pygame = load_pygame()
SHIFT, CTRL, NUM = pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL, pygame.KMOD_NUM
ALT, ALT_GR, COMMAND = pygame.KMOD_LALT, pygame.KMOD_RALT, pygame.KMOD_LGUI
DEAD = 0x40000000
PAD_7, PAD_DOT = pygame.K_KP7, pygame.K_KP_PERIOD
ES, EM, ZE, HA = "\u0441\u043c\u0437\u0445"  # the Russian letters on C, V, P and [


def down(key, mod=0, guess="", scancode=0):
    key = ord(key) if isinstance(key, str) else key
    return pygame.event.Event(pygame.KEYDOWN, key=key, mod=mod, unicode=guess, scancode=scancode)


def text(characters):
    return pygame.event.Event(pygame.TEXTINPUT, text=characters)


def tap(key, mod=0, texts=(), guess=None, scancode=0):
    """A key pressed and let go, with one TEXTINPUT for each of `texts`."""
    pressed = down(key, mod, "".join(texts[:1]) if guess is None else guess, scancode)
    return [pressed, *map(text, texts), pygame.event.Event(pygame.KEYUP, key=pressed.key)]


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(keys, "IS_MAC", False)
    monkeypatch.setattr(clipboard, "text", lambda: "pasted")
    host = LiveHost(Window(), Setup(mute=True))
    host.keyboard = Keyboard(host, KeyLine(lambda: None), bytearray(0x500))
    host.attach(Screen(Codepage(437)), host.keyboard.line)
    yield host
    host.device.close()


def send(window, events):
    for event in events:
        pygame.event.post(event)
    window.gather(0)
    window.poll()
    return list(window.typist.typed_ahead)


def codes(expected, page=437):
    if expected in NAMED:
        return [NAMED[expected]]
    return [character_key(byte) for byte in Codepage(page).encode(expected)]


TWO, SPACE = tap("2", 0, "2"), tap(" ", 0, " ")
CASES = {
    "x11 dead ^": (TWO + tap("6", SHIFT, guess="6") + tap(" ", 0, "^") + TWO, "2^2"),
    "x11 dead quote": (tap(DEAD, SHIFT) + tap("h", 0, "ḧ") + tap("i", 0, "i"), '"hi'),
    "x11 accent": (tap(DEAD) + tap("e", 0, "é"), "é"),
    "x11 alt": (tap("p", ALT, "p"), "alt+p"),
    "x11 alt+space": (tap(" ", ALT, " "), ""),
    "x11 ctrl": (tap("e", CTRL, guess="\5"), "ctrl+e"),
    "x11 ctrl+alt": (tap("a", CTRL | ALT, guess="\1"), "ctrl+a"),
    "x11 german altgr": (tap("q", ALT_GR, "@") + tap("8", ALT_GR, "["), "@["),
    "x11 french digit": (tap("2", 0, "é") + tap("2", SHIFT, "2"), "é2"),
    "x11 french alt": (tap("2", ALT, "é"), "alt+2"),
    "x11 french ctrl": (tap("6", CTRL, "-"), "ctrl+6"),
    "x11 not in the code page": (tap("n", ALT_GR, "ń") + tap(ZE, 0, ZE, scancode=19), ""),
    "x11 russian alt": (tap(ZE, ALT, ZE, scancode=19), "alt+p"),
    "x11 russian ctrl+[": (tap(HA, CTRL, HA, scancode=47), "ctrl+["),
    "x11 russian paste": (tap(EM, CTRL, EM, scancode=25), "pasted"),
    "x11 keypad del": (tap(PAD_DOT, guess="."), "del"),
    "x11 keypad home": (tap(PAD_7), "home"),
    "x11 keypad digits": (tap(PAD_7, NUM, "7") + tap(PAD_DOT, NUM, "."), "7."),
    "x11 keypad shifted": (tap(PAD_7, NUM | SHIFT), "home"),
    "held letter": ([down("a"), text("a"), down("a"), down("a"), text("a"), text("a")], "aaa"),
    "input method": ([*tap(" ", CTRL, guess=" "), text("ae\u0301")], "aé"),
    "windows dead quote": (
        tap("'", SHIFT, guess="'") + tap("h", 0, '"h') + tap("i", 0, "i")
        + tap("'", SHIFT, guess="'") + tap(" ", 0, '"'),
        '"hi"',
    ),
    "windows altgr": (tap("q", CTRL | ALT_GR, "@") + tap("v", CTRL | ALT_GR, "@"), "@@"),
    "windows ctrl+alt": (tap("8", CTRL | ALT, "["), "["),
    "windows dead altgr": (tap("2", CTRL | ALT_GR) + tap("n", 0, "ñ"), "ñ"),
    "windows alt": (tap("p", ALT, guess="p"), "alt+p"),
    "windows alt+digits": ([*tap(pygame.K_KP1, ALT | NUM), text("é")], "é"),
    "mac option": (
        tap("l", ALT, "@") + tap("5", ALT, "[") + tap("6", ALT_GR, "]")
        + tap("7", ALT | SHIFT, "\\"),
        "@[]\\",
    ),
    "mac dead option": (tap("n", ALT, guess="n") + tap(" ", 0, "~"), "~"),
    "mac left option": (tap("p", ALT, "π"), "alt+p"),
    "mac right option": (tap("p", ALT_GR, "π"), "π"),
    "mac keypad": (tap(PAD_7, 0, "7") + tap(PAD_DOT, 0, "."), "7."),
    "mac paste": (tap("v", COMMAND, guess="v"), "pasted"),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_layouts(window, monkeypatch, name):
    monkeypatch.setattr(keys, "IS_MAC", name.startswith("mac"))
    events, expected = CASES[name]
    assert send(window, events) == codes(expected)


def test_russian_letters_are_typed_and_ctrl_c_breaks(window):
    window.screen.codepage = Codepage(866)
    assert send(window, tap(ES, 0, ES, scancode=6)) == codes(ES, 866)
    assert not window.keyboard.line.break_pressed
    assert send(window, tap(ES, CTRL, ES, scancode=6)) == []
    assert window.keyboard.line.break_pressed


def test_text_and_named_keys_keep_their_order(window):
    typed = send(window, TWO + tap(pygame.K_LEFT) + SPACE)
    assert typed == codes("2") + codes("left") + codes(" ")


def test_a_held_chord_repeats_without_its_text(window):
    pressed = down("p", ALT, "p")
    assert send(window, [pressed, text("p"), pressed, text("p")]) == codes("alt+p") * 2


def test_a_held_key_fills_only_the_bios_buffer(window):
    for _ in range(BUFFER_SIZE + 5):
        typed = send(window, [down("a"), text("a")])
    assert typed == codes("a") * BUFFER_SIZE


def test_a_program_can_flip_caps_lock(window):
    window.keyboard.shift_state ^= Shift.CAPS_LOCK
    assert send(window, tap("a", 0, "a") + tap("b", SHIFT, "B") + tap("h", 0, "ḧ")) == codes('Ab"H')


def test_traps_see_the_scan_code_and_shift_state(window):
    seen = []
    window.keyboard.line.trap = lambda *key: seen.append(key)
    send(window, tap("a", pygame.KMOD_RSHIFT | NUM, "A") + tap("8", CTRL | ALT_GR, "["))
    assert seen == [(0x1E, Shift.RIGHT | Shift.NUM_LOCK), (0x1A, 0)]


@pytest.mark.parametrize("before_release", [2, 3])
def test_port_60h_shows_a_press_and_then_its_release(window, before_release):
    events = tap("a", 0, "a")
    send(window, events[:before_release])
    assert window.keyboard.line.last_scan == 0x1E
    send(window, events[before_release:])
    assert window.keyboard.line.last_scan == 0x9E


def test_the_screensaver_is_allowed(window):
    assert pygame.display.get_allow_screensaver()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
@pytest.mark.parametrize("words", ["A", "PRINT 1\r\n", "Привет", ""])
def test_the_clipboard_is_decoded_up_to_its_end_mark(monkeypatch, encoding, words):
    block = f"{words}\0".encode(encoding) + b"\xd8junk"
    monkeypatch.setattr(clipboard, "ENCODING", encoding)
    monkeypatch.setattr(pygame, "scrap", SimpleNamespace(init=lambda: None, get=lambda _: block))
    assert clipboard.text() == words


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_copied_text_has_the_systems_line_ends_and_an_end_mark(monkeypatch, encoding):
    blocks = []
    scrap = SimpleNamespace(init=lambda: None, put=lambda _, block: blocks.append(block))
    monkeypatch.setattr(clipboard, "ENCODING", encoding)
    monkeypatch.setattr(pygame, "scrap", scrap)
    assert clipboard.put("é\n░")
    assert blocks == [f"é{os.linesep}░\0".encode(encoding)]
