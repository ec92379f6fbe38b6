"""The window as a device: it draws, and makes pybasic's events of pygame's."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import pygame

from basic.base.errors import Exit
from basic.hosts.base import Controls, HostError, nothing
from basic.hosts.live import keys as hot
from basic.hosts.live import overlays
from basic.hosts.live.device import Command, Event, Keypress, Notice
from basic.hosts.live.display import View
from basic.hosts.live.monitors import Monitor
from basic.hosts.sdl import Mixer
from basic.hosts.window import clipboard, keys, pointing
from basic.hosts.window.display import WindowDisplay
from basic.hosts.window.joysticks import Joysticks, KeyStick
from basic.hosts.window.xlib import ServerWatch
from basic.pc.input.supply import Pen

_REPEAT_DELAY, _REPEAT_INTERVAL = 400, 35  # milliseconds; text repeats at the system's own rate
_NO_JOYSTICK = "no joystick is plugged in; with --joystick keys, the arrows, Z and X stand in"


class HotKey(NamedTuple):
    """A key that the window keeps for itself. The F12 panel is made from the same table."""

    captions: tuple[str, ...]  # as `Stroke.caption` gives them
    meaning: str
    action: Command | Callable[[], Event | None] | None = None  # without one, it is only listed
    applies: Callable[[], bool] = lambda: True  # when it does not, the key is the machine's


class Window(Controls):
    def __init__(
        self, full_screen: bool = False, monitor: str = "colour", joystick: str = "auto",
        mute: bool = False,
    ) -> None:  # fmt: skip
        try:
            self._display = WindowDisplay(full_screen)
        except pygame.error as error:
            raise HostError(f"no window ({error})") from None
        if pygame.display.get_driver() == "offscreen":
            pygame.display.quit()
            raise HostError("no window (the display does not answer)")
        self.rescue: Callable[[], object] = nothing  # Xlib is about to end the process
        is_x11 = pygame.display.get_driver() == "x11"
        self._watch = ServerWatch(lambda: self.rescue()) if is_x11 else None
        pygame.key.start_text_input()
        pygame.key.set_repeat(_REPEAT_DELAY, _REPEAT_INTERVAL)
        self.controls, self.speaker = self, None if mute else Mixer()
        self._monitor, self._hot_keys = monitor, self._hot_key_table()
        self._joysticks = Joysticks()
        self._key_stick = KeyStick() if joystick == "keys" else None
        self._pointing = pointing.Pointing(self._display)
        self._events: list[Event] = []
        self._held = keys.Stroke()  # the key that any text comes from
        self._is_held_back = False  # that key is not for the machine
        self._shows_panel = self._has_looked_for_stick = False

    def _hot_key_table(self) -> list[HotKey]:
        return [
            HotKey(hot.COPY, "Copy what the mouse has selected", self._copy,
                   applies=lambda: bool(self._pointing.selection)),
            HotKey(hot.PASTE, "Paste", lambda: clipboard.text()),
            HotKey(("Ctrl+C", "Ctrl+Break"), "Stop the program; CONT goes on"),
            HotKey(hot.PAUSE, "Freeze the program until a key", Command.PAUSE),
            HotKey(hot.REWIND, "Go back a question, or rewind while held", Command.REWIND),
            HotKey(hot.NEXT_SPEED, "Next speed: auto, xt, at, max", Command.NEXT_SPEED),
            HotKey(hot.SCREENSHOT, "Save a screenshot", Command.SCREENSHOT),
            HotKey(("Ctrl+F12",), "Start or stop capturing a GIF", Command.CAPTURE),
            HotKey(hot.FULL_SCREEN, "Full screen, or back", self._display.toggle_full_screen),
            HotKey(("F12",), "Show or hide this panel", self._toggle_panel),
            HotKey(("Esc",), "Hide this panel", self._toggle_panel, lambda: self._shows_panel),
        ]  # fmt: skip

    def close(self) -> None:
        pygame.quit()
        if self._watch:
            self._watch.close()

    def show(self, view: View) -> None:
        self._follow(view)
        above = [overlays.banner(view.notice, view.screen.cursor.row)] if view.notice else []
        if self._shows_panel:
            above.append(self._panel(view))
        monitor = Monitor(self._monitor, view.screen)
        self._display.show(view.frame(), monitor, self._pointing.marked(), above)
        if view.pointer and pygame.mouse.get_visible() == view.pointer.is_shown:
            pygame.mouse.set_visible(not view.pointer.is_shown)

    def gather(self, view: View, seconds: float) -> list[Event]:
        self._follow(view)
        happened = pygame.event.get()
        if seconds and not happened:
            pygame.time.wait(max(1, min(int(seconds * 1000), 15)))  # event.wait would spin
        events, self._events = self._events, []
        return events + [event for each in happened for event in self._handle(each, view)]

    def _follow(self, view: View) -> None:
        if self._pointing.follow(view.screen):
            pygame.display.set_caption(view.title)
            self._display.forget()

    def _handle(self, event: pygame.event.Event, view: View) -> Iterator[Event]:
        if event.type == pygame.QUIT:
            yield Exit.ENDED
        elif event.type == pygame.DROPFILE:
            yield Path(event.file)
        elif event.type == pygame.KEYDOWN:
            yield from self._key_down(_stroke(event), view)
        elif event.type == pygame.KEYUP:
            self._key_up(_stroke(event))
            yield Command.KEY_UP
            if event.key == pygame.K_BACKSPACE:
                yield Command.REWIND_UP
        elif event.type == pygame.TEXTINPUT:
            if self._held.is_text and not self._is_held_back:
                for key in self._held.typed(event.text, view.screen.codepage, view.swaps_case):
                    yield from (*self._uncover(), Keypress(*key))
        elif event.type in pointing.EVENTS:
            yield from self._pointing.handle(event, view.pointer)
        elif event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            self._joysticks.look_again()
        elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self._display.forget()
            yield Command.REDRAW

    def _key_down(self, stroke: keys.Stroke, view: View) -> Iterator[Event]:
        if self._is_held_back and stroke == self._held:
            return  # it is repeating: Ctrl+C must not copy and then break
        self._held, self._is_held_back = stroke, True
        actions = (k.action for k in self._hot_keys if stroke.caption in k.captions and k.applies())
        may_steer = not (view.is_paused or view.screen.cursor.editing)
        if action := next(actions, None):
            if event := action if isinstance(action, Command) else action():
                yield event
            yield Command.REDRAW
        elif self._key_stick and may_steer and self._key_stick.press(stroke.identity):
            yield from self._uncover()
        else:
            self._is_held_back = False
            if (code := stroke.code()) is not None:
                yield from (*self._uncover(), Keypress(code, keys.shift_state(stroke.modifiers)))

    def _key_up(self, stroke: keys.Stroke) -> None:
        if self._key_stick:
            self._key_stick.release(stroke.identity)
        if stroke.key == self._held.key:
            self._held, self._is_held_back = keys.Stroke(), False

    def _copy(self) -> Notice | None:
        selection, self._pointing.selection = self._pointing.selection, None
        if selection and not clipboard.put(selection.text()):
            return Notice("the clipboard would not take the text")
        return None

    def _toggle_panel(self) -> None:
        self._shows_panel = not self._shows_panel

    def _uncover(self) -> Iterator[Event]:
        if self._shows_panel or self._pointing.selection:
            self._shows_panel, self._pointing.selection = False, None
            yield Command.REDRAW

    def _panel(self, view: View) -> overlays.Overlay:
        mode = view.screen.mode
        sticks = f"{len(self._joysticks) or 'none'} plugged in"
        settings = {
            "--speed": view.speed,
            "--monitor": self._monitor,
            "--joystick": "keys: the arrows, Z and X" if self._key_stick else sticks,
            "--codepage": str(view.screen.codepage.number),
            "Sound": "on" if self.speaker else "off (--mute)",
            "Screen": f"SCREEN {mode.number}, {mode.width} by {mode.height}",
        }
        listing = [(", ".join(key.captions), key.meaning) for key in self._hot_keys]
        return overlays.panel({"Hot keys": listing, "Settings": settings.items()})

    def shift_state(self) -> int:
        return keys.shift_state(pygame.key.get_mods())

    def pen(self) -> Pen:
        return self._pointing.pen()

    def stick(self, axis: int) -> int:
        if self._key_stick and axis < 2:
            return self._key_stick.axis(axis)
        if not (self._has_looked_for_stick or self._key_stick or self._joysticks):
            self._events.append(Notice(_NO_JOYSTICK))
        self._has_looked_for_stick = True
        return self._joysticks.axis(axis)

    def buttons(self) -> int:
        return self._joysticks.buttons() | (self._key_stick.buttons() if self._key_stick else 0)


def _stroke(event: pygame.event.Event) -> keys.Stroke:
    told = event.dict  # an event that a program has posted may leave things out
    return keys.Stroke(
        event.key, told.get("scancode", 0), told.get("mod", 0), told.get("unicode", "")
    )
