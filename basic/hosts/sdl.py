"""Imports pygame, which is slow to load and announces itself, and plays sound through it."""

import os
import warnings
from array import array
from types import ModuleType
from typing import Any

from basic.hosts.synthesiser import RATE


def load_pygame() -> ModuleType:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("SDL_NO_SIGNAL_HANDLERS", "1")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        import pygame

    return pygame


class Mixer:
    """The speaker of the window and the terminal. It is opened for the first tone."""

    _mixer: Any = None

    def chunks_in_hand(self) -> int:
        channel, is_idle = self._mixer.Channel(0), self._is_idle()
        if waiting := channel.get_queue():
            if not is_idle:
                return 2
            channel.play(waiting)  # pygame never starts one queued just as the last one ended
        return 0 if self._is_idle() else 1

    def play(self, samples: "array[int]", at_once: bool) -> bool:
        if not self._mixer:
            pygame = load_pygame()
            try:
                pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            except (pygame.error, NotImplementedError):
                return False
            self._mixer = pygame.mixer
        channel = self._mixer.Channel(0)
        (channel.play if at_once else channel.queue)(self._mixer.Sound(buffer=samples))
        return True

    def close(self) -> None:
        if self._mixer:
            self._mixer.quit()

    def _is_idle(self) -> bool:
        """The channel also looks idle while the mixer's thread is changing chunks."""
        if self._mixer.Channel(0).get_busy():
            return False
        self._mixer.Channel(1).stop()  # takes the mixer's lock, so waits for that
        return not self._mixer.Channel(0).get_busy()
