"""The window's mouse, which is the PC's mouse and light pen, and otherwise selects text."""

from collections.abc import Iterator
from functools import partial

import pygame

from basic.hosts.live.device import Command, Event
from basic.hosts.live.pointing import is_in_use, mouse_state
from basic.hosts.window.display import WindowDisplay
from basic.hosts.window.geometry import cells_area
from basic.hosts.window.selection import Selection
from basic.pc.input.supply import MousePointer, MouseState, Pen
from basic.pc.video.modes import ROWS
from basic.pc.video.screen import Screen

EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
_BITS = {pygame.BUTTON_LEFT: 1, pygame.BUTTON_RIGHT: 2, pygame.BUTTON_MIDDLE: 4}


class Pointing:
    def __init__(self, display: WindowDisplay) -> None:
        self._display = display
        self.selection: Selection | None = None

    def follow(self, screen: Screen) -> bool:
        """True if that is another machine's."""
        if is_new := screen is not getattr(self, "_screen", None):
            self._screen, self.selection, self._is_pen = screen, None, False
            self._mouse = MouseState(-1, -1, 0)
        return is_new

    def handle(self, event: pygame.event.Event, pointer: MousePointer | None) -> Iterator[Event]:
        marked, mouse = self.marked(), self._mouse
        if not self._select(event, pointer) and pointer:
            self._mouse = self._state(event)
            yield self._mouse
        if self.marked() != marked or (self._mouse != mouse and pointer and pointer.is_shown):
            yield Command.REDRAW

    def pen(self) -> Pen:
        self._is_pen, mode = True, self._screen.mode
        x, y = self._display.cell_at(pygame.mouse.get_pos(), mode.width, mode.height)
        is_selecting = self.selection is not None and self.selection.is_dragging
        return Pen(x, y, pygame.mouse.get_pressed()[0] and not is_selecting)

    def marked(self) -> list[pygame.Rect]:
        """Where the selected text is in the window."""
        if not self.selection:
            return []
        area, columns = self._display.area, self._screen.mode.columns
        return [cells_area(area, (*span, 1), columns) for span in self.selection.spans()]

    def _select(self, event: pygame.event.Event, pointer: MousePointer | None) -> bool:
        """False if the event is left for the program."""
        cell = self._display.cell_at(event.pos, self._screen.mode.columns, ROWS)
        is_left = event.type != pygame.MOUSEMOTION and event.button == pygame.BUTTON_LEFT
        if is_left and event.type == pygame.MOUSEBUTTONDOWN:
            is_free = pygame.key.get_mods() & pygame.KMOD_SHIFT or not is_in_use(
                self._screen, pointer, self._is_pen
            )
            self.selection = Selection(self._screen, cell) if is_free else None
        if self.selection is None or not self.selection.is_dragging:
            return False
        self.selection.extend(cell)
        self.selection.is_dragging = not (is_left and event.type == pygame.MOUSEBUTTONUP)
        return True

    def _state(self, event: pygame.event.Event) -> MouseState:
        buttons = self._mouse.buttons
        if event.type != pygame.MOUSEMOTION:
            bit = _BITS.get(event.button, 0)
            buttons = buttons | bit if event.type == pygame.MOUSEBUTTONDOWN else buttons & ~bit
        return mouse_state(self._screen, partial(self._display.cell_at, event.pos), buttons)
