"""What a user does to the window, as steps for the `play` fixture, and what they see."""

from basic.hosts.sdl import load_pygame
from basic.hosts.window import geometry

pygame = load_pygame()
CLOSE = pygame.event.Event(pygame.QUIT)


def key(code, mod=0, text=""):
    return pygame.event.Event(pygame.KEYDOWN, key=code, mod=mod, unicode=text)


def typing(text):
    events = []
    for c in text:
        if c == "\n":
            events.append(key(pygame.K_RETURN))
        else:
            events += [key(ord(c.lower()), text=c), pygame.event.Event(pygame.TEXTINPUT, text=c)]
    return events


def picture():
    window = pygame.display.get_surface()
    return window.subsurface(geometry.picture_area(window.get_size()))


def drop(path):
    return [pygame.event.Event(pygame.DROPFILE, file=str(path))]
