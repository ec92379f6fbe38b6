"""The window as a host: it draws, and sends each event where it belongs."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path

import pygame

from basic.base.errors import Exit
from basic.hosts.base import HostError
from basic.hosts.live import LiveHost, Setup
from basic.hosts.window import clipboard, hot_keys, keys, overlays, pointing
from basic.hosts.window.display import Display
from basic.hosts.window.hot_keys import HotKey
from basic.hosts.window.joysticks import Joysticks, KeyStick
from basic.hosts.window.monitors import Monitor
from basic.hosts.window.xlib import ServerWatch
from basic.pc.input.keyboard import KeyLine
from basic.pc.input.supply import MouseState, Pen
from basic.pc.video.screen import Screen

_REPEAT_DELAY, _REPEAT_INTERVAL = 400, 35  # milliseconds; text repeats at the system's own rate
_KEY_UP = 0x80
_NO_JOYSTICK = "no joystick is plugged in; with --joystick keys, the arrows, Z and X stand in"


class WindowHost(LiveHost):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        try:
            self._display = Display(self.title, setup.full_screen)
        except pygame.error as error:
            raise HostError(f"no window ({error})") from None
        if pygame.display.get_driver() == "offscreen":
            pygame.display.quit()
            raise HostError("no window (the display does not answer)")
        is_x11 = pygame.display.get_driver() == "x11"
        self._watch = ServerWatch(self._save_everything) if is_x11 else None
        pygame.key.start_text_input()
        pygame.key.set_repeat(_REPEAT_DELAY, _REPEAT_INTERVAL)
        self._setup, self._hot_keys = setup, self._hot_key_table()
        self._joysticks = Joysticks()
        self._key_stick = KeyStick() if setup.joystick == "keys" else None
        self._held = keys.Stroke()  # the key that any text comes from
        self._is_held_back = False  # that key is not for the machine
        self._is_released = self._shows_panel = self._has_looked_for_stick = False

    def _hot_key_table(self) -> list[HotKey]:
        return [
            HotKey(("Ctrl+C", "Ctrl+Insert"), "Copy what the mouse has selected", self._copy,
                   applies=lambda: bool(self._pointing.selection)),
            HotKey(("Ctrl+V", "Shift+Insert"), "Paste", lambda: self.paste(clipboard.text())),
            HotKey(("Ctrl+C", "Ctrl+Break"), "Stop the program; CONT goes on"),
            HotKey(("Pause", "Ctrl+NumLock"), "Freeze the program until a key", self.pause),
            HotKey(("F11",), "Next speed: auto, xt, at, max", partial(self.hot_key, 11, False)),
            HotKey(("Shift+F12",), "Save a screenshot", partial(self.hot_key, 12, True)),
            HotKey(("Ctrl+F12",), "Start or stop capturing a GIF", lambda: self.camera.toggle()),
            HotKey(("Alt+Enter",), "Full screen, or back", self._display.toggle_full_screen),
            HotKey(("F12",), "Show or hide this panel", self._toggle_panel),
            HotKey(("Esc",), "Hide this panel", self._toggle_panel, lambda: self._shows_panel),
        ]  # fmt: skip

    def attach(self, screen: Screen, key_line: KeyLine) -> None:
        pygame.display.set_caption(self.title)
        self._display.forget()
        self._monitor = Monitor(self._setup.monitor, screen)
        self._pointing = pointing.Pointing(self._display, screen)
        super().attach(screen, key_line)

    def close(self) -> None:
        super().close()
        pygame.quit()
        if self._watch:
            self._watch.close()

    def draw(self, cursor_on: bool, blink_on: bool, notice: str) -> None:
        pointer, state = self.pointer, self._pointing.mouse.now
        is_replay = self.clock.tape.upcoming("mouse") is not None
        with pointer.following(state) if pointer and state and not is_replay else nullcontext():
            frame = self.screen.frame(cursor_on, blink_on)
        above = [overlays.banner(notice, self.screen.cursor.row)] if notice else []
        if self._shows_panel:
            above.append(self._panel())
        self._display.show(frame, self._monitor, self._pointing.marked(), above)
        if pointer and pygame.mouse.get_visible() == pointer.is_shown:
            pygame.mouse.set_visible(not pointer.is_shown)

    def gather(self, seconds: float) -> None:
        events = pygame.event.get()
        if seconds and not events:
            pygame.time.wait(max(1, min(int(seconds * 1000), 15)))  # event.wait would spin
        for event in events:
            self._handle(event)
        if self._is_released and not self._pressed:  # port 60h shows the press first
            self._is_released = False
            self.key_line.last_scan |= _KEY_UP

    def _save_everything(self) -> None:
        self.rescue()
        self.camera.end()

    def _handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.QUIT:
            self.stop(Exit.ENDED)
        elif event.type == pygame.DROPFILE:
            self.on_drop(Path(event.file))
        elif event.type == pygame.KEYDOWN:
            self._key_down(_stroke(event))
        elif event.type == pygame.KEYUP:
            self._key_up(_stroke(event))
        elif event.type == pygame.TEXTINPUT:
            if self._held.is_text and not self._is_held_back:
                self._text(event.text)
        elif event.type in pointing.EVENTS:
            if self._pointing.handle(event, self.pointer):
                self.redraw()
        elif event.type in (pygame.JOYDEVICEADDED, pygame.JOYDEVICEREMOVED):
            self._joysticks.look_again()
        elif event.type in (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED):
            self._display.forget()
            self.redraw()

    def _key_down(self, stroke: keys.Stroke) -> None:
        if self._is_held_back and stroke == self._held:
            return  # it is repeating: Ctrl+C must not copy and then break
        self._held, self._is_held_back = stroke, True
        if action := hot_keys.action_for(self._hot_keys, stroke.caption):
            action()
            self.redraw()
        elif self._steers(stroke):
            self._uncover()
        else:
            self._is_held_back = False
            if (code := stroke.code()) is not None:
                self._strike(code, keys.shift_state(stroke.modifiers))

    def _key_up(self, stroke: keys.Stroke) -> None:
        self._is_released = True
        if self._key_stick:
            self._key_stick.release(stroke.identity)
        if stroke.key == self._held.key:
            self._held, self._is_held_back = keys.Stroke(), False

    def _steers(self, stroke: keys.Stroke) -> bool:
        if self._key_stick is None or self.is_paused or self.screen.cursor.editing:
            return False
        return self._key_stick.press(stroke.identity)

    def _text(self, text: str) -> None:
        swap_case = self.key_line.swaps_case
        for code, shift in self._held.typed(text, self.screen.codepage, swap_case):
            self._strike(code, shift)

    def _strike(self, code: int, shift: int) -> None:
        self._is_released = False
        self._uncover()
        self.press(code, shift, may_drop=True)

    def _copy(self) -> None:
        selection, self._pointing.selection = self._pointing.selection, None
        if selection and not clipboard.put(selection.text()):
            self.show_notice("The clipboard would not take the text")

    def _toggle_panel(self) -> None:
        self._shows_panel = not self._shows_panel

    def _uncover(self) -> None:
        if self._shows_panel or self._pointing.selection:
            self._shows_panel, self._pointing.selection = False, None
            self.redraw()

    def _panel(self) -> overlays.Overlay:
        setup, mode = self._setup, self.screen.mode
        sticks = f"{len(self._joysticks) or 'none'} plugged in"
        settings = {
            "--speed": self.speed,
            "--monitor": setup.monitor,
            "--joystick": "keys: the arrows, Z and X" if self._key_stick else sticks,
            "--codepage": str(self.screen.codepage.number),
            "Sound": "off (--mute)" if setup.mute else "on",
            "Screen": f"SCREEN {mode.number}, {mode.width} by {mode.height}",
        }
        listing = hot_keys.listing(self._hot_keys)
        return overlays.panel({"Hot keys": listing, "Settings": settings.items()})

    def _shift_state(self) -> int:
        return keys.shift_state(pygame.key.get_mods())

    def _mouse(self) -> tuple[MouseState | None, bool]:
        return self._pointing.mouse.take()

    def _pen(self) -> Pen:
        return self._pointing.pen()

    def _stick(self, axis: int) -> int:
        if self._key_stick and axis < 2:
            return self._key_stick.axis(axis)
        if not (self._has_looked_for_stick or self._key_stick or self._joysticks):
            self.notify(_NO_JOYSTICK)
        self._has_looked_for_stick = True
        return self._joysticks.axis(axis)

    def _buttons(self) -> int:
        return self._joysticks.buttons() | (self._key_stick.buttons() if self._key_stick else 0)


def _stroke(event: pygame.event.Event) -> keys.Stroke:
    told = event.dict  # an event that a program has posted may leave things out
    return keys.Stroke(
        event.key, told.get("scancode", 0), told.get("mod", 0), told.get("unicode", "")
    )
