"""What the original cannot be asked: a mouse that moves, and keys in the BIOS's buffer."""

import pygame
import pytest

from basic import Exit, Session
from basic.base.codepages import Codepage
from basic.hosts.headless import HeadlessHost
from basic.hosts.live import LiveHost, Setup
from basic.hosts.live import input as live_mouse
from basic.hosts.replay import keyscript
from basic.hosts.window import Window
from basic.pc.bios import Unserved, mouse, system
from basic.pc.computer import Computer
from basic.pc.cpu.registers import Registers
from basic.pc.machines import PC

DRIVER = "1 DEF SEG=0:S=PEEK(206)+256*PEEK(207):MOUSE=PEEK(204)+256*PEEK(205)+2:DEF SEG=S\n"


def computer(host):
    return Computer(host, Codepage(437), PC, lambda: None)


def interrupt(pc, number, printer=None, **values):
    cpu = Registers()
    for name, value in values.items():
        setattr(cpu, name, value)
    (system.services(pc, printer) | mouse.services(pc))[number](cpu)
    return cpu


def look(pc):
    cpu = interrupt(pc, 0x33, ax=3)
    return cpu.cx, cpu.dx, cpu.bx


def run(source, keys=""):
    with Session() as session:
        session.load_source(source)
        return session.run(keys), session.output


@pytest.fixture
def window(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    host = LiveHost(Window(), Setup(mute=True))
    host.clock.tape.recording = True
    yield host
    host.device.close()


def click(window, x, y):
    area = window.device._display.area
    pos = (area.left + x * area.width // 640, area.top + y * area.height // 200 + 1)
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.event.Event(kind, pos=pos, button=pygame.BUTTON_LEFT))
    window.gather(0)


def test_a_script_moves_the_mouse_and_leaves_it_there():
    pc = computer(HeadlessHost("{mouse 80,32 80,32,1*2 200,40}"))
    seen = [look(pc) for _ in range(5)]
    assert seen == [(80, 32, 0), (80, 32, 1), (80, 32, 1), (200, 40, 0), (200, 40, 0)]
    press = interrupt(pc, 0x33, ax=5)
    assert (press.bx, press.cx, press.dx) == (1, 80, 32)
    assert interrupt(pc, 0x33, ax=5).bx == 0


def test_a_quick_click_is_seen_and_replayed(window, monkeypatch):
    monkeypatch.setattr(live_mouse, "_SHORTEST_CLICK", 0)
    monkeypatch.setattr(live_mouse, "_STALE", 1000)
    pc = computer(window)
    seen = [look(pc)]
    click(window, 83, 34)
    seen += [look(pc), look(pc)]
    assert seen == [(320, 100, 0), (80, 32, 1), (80, 32, 0)]
    again = computer(HeadlessHost(keyscript.write(window.typist.recording(False), Codepage(437))))
    assert [look(again) for _ in seen] == seen


def test_old_clicks_are_counted_but_not_seen(window, monkeypatch):
    monkeypatch.setattr(live_mouse, "_STALE", -1)
    pc = computer(window)
    look(pc)
    click(window, 8, 8)
    click(window, 16, 8)
    assert look(pc) == (16, 8, 0)
    assert interrupt(pc, 0x33, ax=6).bx == 2


def test_the_windows_pointer_leaves_no_trace_and_hides_the_hosts(window):
    pc = computer(window)
    interrupt(pc, 0x33, ax=1)
    before = bytes(pc.screen.text_memory)
    click(window, 8, 8)
    window.device.show(window.view()._replace(cursor_on=False, blink_on=True, notice=""))
    assert pc.screen.text_memory == before
    assert not pygame.mouse.get_visible()
    interrupt(pc, 0x33, ax=2)
    window.device.show(window.view()._replace(cursor_on=False, blink_on=True, notice=""))
    assert pygame.mouse.get_visible()


def test_a_program_that_watches_only_the_mouse_is_stopped():
    assert run(DRIVER + "2 A%=3:CALL MOUSE(A%,B%,X%,Y%):GOTO 2")[0] is Exit.WANTED_KEY


def test_it_is_stopped_at_the_2000th_look():
    source = DRIVER + "2 N=N+1:IF N>1998 THEN PRINT N;\n3 A%=3:CALL MOUSE(A%,B%,X%,Y%):GOTO 2"
    assert run(source)[1].split() == ["1999", "2000"]


def test_inkey_waits_for_the_scripts_mouse():
    source = DRIVER + "2 A%=3:CALL MOUSE(A%,B%,X%,Y%):K$=INKEY$:IF B%=0 THEN 2\n3 PRINT B%;X%;Y%"
    assert run(source, "{mouse 0,0*300 8,16,2}") == (Exit.ENDED, " 2  8  16 \n")


def test_poked_keys_are_typed_before_the_scripts():
    source = "1 DEF SEG=0:POKE 1054,65:POKE 1055,30:POKE 1052,32:INPUT A$:PRINT A$"
    assert run(source, "b\n")[1].endswith("\nAb\n")


def test_poked_keys_are_typed_though_no_enter_will_follow(tmp_path, pybasic):
    (tmp_path / "A.BAS").write_text("1 DEF SEG=0:POKE 1054,65:POKE 1055,30:POKE 1052,32:INPUT A$")
    pybasic("A.BAS", "--headless", "--screen-text", "out.txt")
    assert "? A" in (tmp_path / "out.txt").read_text().splitlines()


def test_a_poked_line_is_obeyed_at_the_prompt(tmp_path, pybasic):
    (tmp_path / "A.BAS").write_text(
        '1 DEF SEG=0:K$="?6*7"+CHR$(13):FOR I=1 TO 5:POKE 1052+2*I,ASC(MID$(K$,I)):NEXT\n'
        "2 POKE 1050,30:POKE 1052,40\n"
    )
    pybasic("A.BAS", "--headless", "--stay", "--screen-text", "out.txt")
    assert " 42" in (tmp_path / "out.txt").read_text().splitlines()


def test_keys_typed_ahead_are_seen_and_can_be_dropped():
    host = HeadlessHost()
    pc = computer(host)
    host.typist.typed_ahead.extend([0x1E61, 0x3062, 0x2E63])
    assert pc.bus.read_block(0x41A, 8) == bytes([30, 0, 36, 0, 0x61, 0x1E, 0x62, 0x30])
    pc.bus.write(0x41A, 32)
    assert pc.keyboard.poll() == 0x3062
    pc.bus.write(0x41A, pc.bus.read(0x41C))
    assert pc.keyboard.poll() is None


def test_int_16h_is_refused_a_key_once_and_then_leaves_it():
    pc = computer(HeadlessHost("a"))
    assert interrupt(pc, 0x16, ah=1).zero
    assert [interrupt(pc, 0x16, ah=ah).ax for ah in (1, 1, 0)] == [0x1E61] * 3
    assert [interrupt(pc, 0x16, ah=5, cx=0x3062).al for _ in range(16)] == [0] * 15 + [1]


def test_the_printer_the_disk_the_clock_and_the_unknown():
    pc, printed = computer(HeadlessHost()), []
    assert interrupt(pc, 0x17, printed.append, ax=65).ah == 0x90
    assert printed == [b"A"]
    disk = interrupt(pc, 0x13, ax=0x0301)
    assert (disk.ah, disk.carry) == (0x80, True)
    pc.clock.set_date(1987, 6, 15)
    date = interrupt(pc, 0x1A, ah=4)
    assert (date.cx, date.dx) == (0x1987, 0x0615)
    with pytest.raises(Unserved, match="INT 16h function 7Fh"):
        interrupt(pc, 0x16, ah=0x7F)
