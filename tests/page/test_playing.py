"""The player, as a person meets it in Chromium."""

from itertools import pairwise
from pathlib import Path

import pytest
from playwright.sync_api import expect

from basic import Session

ROOT = Path(__file__).parents[2]
PICTURE = """10 SCREEN {}:KEY OFF:CLS:FOR I=1 TO 15:CIRCLE(160,100),I*6,I MOD 4:NEXT:PRINT "Drawn"
20 GOTO 20"""
MOUSE = """10 DEF SEG=0:S=PEEK(207)*256+PEEK(206):M=PEEK(205)*256+PEEK(204)+2:DEF SEG=S
20 SCREEN 2:A%=0:CALL M(A%,B%,X%,Y%):PRINT "Ready"
30 A%=3:CALL M(A%,B%,X%,Y%):IF B%=0 THEN 30
40 PRINT "At";B%;X%;Y%"""
CANVAS = """() => { const canvas = document.querySelector(".player canvas");
  const {data} = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return Uint8Array.from(data).filter((_, at) => at % 4 < 3).toHex() }"""
LISTEN = """() => { window.heard = []; const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function (when) {
    heard.push({when, state: this.context.state, samples: [...this.buffer.getChannelData(0)]});
    start.call(this, when) } }"""
expect.set_options(timeout=15_000)


def shows(tab, text):
    expect(tab.locator(".player-text")).to_contain_text(text)


def paste(tab, text):
    tab.evaluate("text => navigator.clipboard.writeText(text)", text)
    tab.keyboard.press("Control+v")


def enter(tab, listing):
    paste(tab, f"NEW\n{listing}\nCLS:RUN\n")


@pytest.fixture(scope="module")
def page(share, tmp_path_factory):
    program = tmp_path_factory.mktemp("playing") / "hello.bas"
    program.write_text('10 PRINT "Hello"\n')
    return share(program)


@pytest.fixture
def tab(visit, page):
    tab = visit(page, permissions=["clipboard-read", "clipboard-write"])
    shows(tab, "Hello")
    tab.click(".player-picture")
    return tab


def native_picture(session):
    picture = session.picture
    return b"".join(bytes(picture.palette[pixel]) for pixel in picture.pixels).hex()


@pytest.mark.parametrize("game", ["minimax", "tictactoe"])
def test_a_game_is_played_to_its_end(share, visit, game):
    program = ROOT / f"programs/{game}.bas"
    keys = (ROOT / f"tests/games/{game}.computer_wins.keys").read_text()
    tab = visit(share(program))
    with Session() as session:
        session.load_file(program)
        session.run()
        for line in keys.splitlines():
            shows(tab, session.screen.strip())
            tab.click(".player-picture")
            tab.keyboard.type(line + "\n")
            session.type(line + "\n")
        shows(tab, session.screen.strip())


def test_the_pixels_are_the_native_ones(tab):
    for mode in (1, 2, 9):
        listing = PICTURE.format(mode).replace("Drawn", f"Mode {mode}")
        enter(tab, listing)
        with Session() as session:
            session.load_source(listing.replace("GOTO 20", 'WHILE INKEY$="":WEND'))
            session.run()
            expected = native_picture(session)
        tab.wait_for_function(f"expected => ({CANVAS})() === expected", arg=expected, polling=200)
        tab.keyboard.press("Control+c")
        shows(tab, "Break in 20")
    box = tab.locator(".player canvas").bounding_box()
    assert box["width"] / box["height"] == pytest.approx(4 / 3, abs=0.01)
    tab.get_by_label("Monitor").select_option("green")
    tab.wait_for_function(f"() => ({CANVAS})().includes('33ff55')", polling=200)


def test_break_stops_whatever_is_busy(tab):
    for number, work in enumerate([
        "GOTO {}",
        "DEF SEG=&H5000:POKE 0,&HEB:POKE 1,&HFE:A=0:CALL A",
        "SCREEN 9:LINE(0,90)-(639,90),9:PRINT 6*7:WHILE 1:C=C MOD 7+1:PAINT(9,99),C,9:WEND",
        'PLAY "MFT32L1CDEFGAB":GOTO {}',
    ], 2):  # fmt: skip
        enter(tab, f"1 PRINT {number}*1111\n{number} {work.format(number)}")
        shows(tab, "42" if "PAINT" in work else str(number * 1111))
        tab.get_by_role("button", name="Break").click()
        shows(tab, f"Break in {number}")


def test_keys_reach_the_program_and_the_screen_can_be_left(tab):
    enter(
        tab,
        '10 KEY 1,"":PRINT 6*7\n20 K$=INKEY$:IF K$>"" THEN PRINT ASC(RIGHT$(K$,1));\n30 GOTO 20',
    )
    shows(tab, "42")
    for key in ("a", "Shift+A", "F1", "Alt+x", "Control+a", "ArrowUp", "Tab"):
        tab.keyboard.press(key)
    system = tab.context.new_cdp_session(tab)  # a dead key, and then its letter
    system.send("Input.imeSetComposition", {"text": "´", "selectionStart": 1, "selectionEnd": 1})
    system.send("Input.insertText", {"text": "é"})
    shows(tab, "97 65 59 45 1 72 9 130")
    tab.keyboard.press("F11")
    expect(tab.get_by_role("button", name="Speed: xt")).to_be_visible()
    tab.keyboard.press("Alt+Enter")
    tab.wait_for_function("() => document.fullscreenElement")
    tab.keyboard.press("Escape")
    tab.keyboard.press("Tab")
    expect(tab.get_by_role("button", name="Break")).to_be_focused()


def test_a_tone_is_heard_unbroken_at_its_pitch(tab):
    tab.evaluate(LISTEN)
    enter(tab, "10 SOUND 441,36")
    tab.wait_for_function("() => heard.filter(it => it.samples[0] && it.state == 'running')[4]")
    loud = [it["samples"] for it in tab.evaluate("heard") if it["samples"][0]][1]
    rises = sum(a <= 0 < b for a, b in pairwise(loud))
    assert rises == pytest.approx(len(loud) / 100, abs=1)


def test_the_mouse_and_the_pen_follow_the_pointer(tab):
    box = tab.locator(".player canvas").bounding_box()
    place = box["x"] + box["width"] * 160.7 / 640, box["y"] + box["height"] * 150.5 / 200
    enter(tab, MOUSE)
    expect(tab.locator(".wants-mouse")).to_be_visible()
    tab.mouse.click(*place, button="right")
    shows(tab, "At 2 160 150")
    enter(
        tab, "10 SCREEN 1:PEN ON:A=PEN(3):PRINT 6*7\n20 IF PEN(3) THEN PRINT PEN(4);PEN(5) ELSE 20"
    )
    shows(tab, "42")
    tab.mouse.down()
    shows(tab, "80 150")


def test_text_stays_text_and_can_be_copied(tab):
    enter(tab, '10 PRINT "<b>bold</b>":PRINT SQR(-1)')
    expect(tab.locator(".player-notice")).to_contain_text("<b>bold</b>")
    shows(tab, "Illegal function call in 10")
    box = tab.locator(".player canvas").bounding_box()
    tab.mouse.move(box["x"] + 1, box["y"] + box["height"] / 50)
    tab.mouse.down()
    tab.mouse.move(box["x"] + box["width"] * 7 / 80, box["y"] + box["height"] / 50, steps=3)
    tab.mouse.up()
    tab.keyboard.press("Control+c")
    assert tab.evaluate("navigator.clipboard.readText()") == "<b>bold"
    tab.keyboard.type("?6*7\n")
    shows(tab, "42")


def test_a_reload_loses_neither_an_open_file_nor_typed_lines(tab):
    enter(
        tab,
        '10 OPEN "O",1,"LOG":PRINT#1,6*7:T=TIMER:WHILE ABS(TIMER-T)<2:WEND\n20 ?5*5\n30 GOTO 30',
    )
    shows(tab, "25")
    tab.reload()
    shows(tab, "Hello")
    tab.click(".player-picture")
    paste(tab, 'OPEN "I",1,"LOG":INPUT#1,A:PRINT A\nLOAD "hello-recovered"\nLIST\n')
    shows(tab, "42")
    shows(tab, "30 GOTO 30")


def test_a_phone_has_keys_on_the_screen(visit, page):
    tab = visit(page, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    shows(tab, "Hello")
    for key in ("Shift", "/?", "6^", "Shift", "8*", "7&", "Enter"):
        tab.tap(f'[data-key="{key}"]')
    shows(tab, "?6*7 42")
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_key_or_a_button_takes_back_an_answer(tab):
    enter(tab, '10 N=N+1:PRINT "Turn";N;:INPUT A:S=S+A:PRINT "Sum";S:GOTO 10')
    for turn, answer in enumerate(("1", "20", "300"), 1):
        shows(tab, f"Turn {turn} ?")
        tab.keyboard.type(answer + "\n")
    shows(tab, "Turn 4 ?")
    tab.keyboard.press("Alt+Backspace")
    expect(tab.locator(".player-text")).not_to_contain_text("Sum 321")
    tab.get_by_role("button", name="Rewind").click()
    expect(tab.locator(".player-text")).not_to_contain_text("Sum 21")
    tab.keyboard.type("4000\n")
    shows(tab, "Sum 4001")
