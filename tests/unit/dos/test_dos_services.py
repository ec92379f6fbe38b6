from datetime import datetime

import pytest

from basic import run_source

# Loads AX, BX, CX and DX from G%, calls INT 21h, and stores them back with the flags.
ROUTINE = "5589E58B7606568B048B5C028B4C048B5406CD215E8904895C02894C048954069C8F44085DCA0200"
TEXT = 0xF100


def dos(drive, *calls, text="", keys="", then="", interrupt="CD21"):
    """Each call is AX, BX, CX and DX. `text` lies at TEXT."""
    code = ROUTINE.replace("CD21", interrupt)
    lines = [
        "CLEAR ,&HF000:R=&HF000:DIM G%(4)",
        f'FOR I=0 TO {len(code) // 2 - 1}:POKE R+I,VAL("&H"+MID$("{code}",2*I+1,2)):NEXT',
        *(f"POKE {TEXT + at},{byte}" for at, byte in enumerate(text.encode() + b"\0")),
        *(
            "".join(f"G%({at})=&H{word:X}:" for at, word in enumerate(call)) + "CALL R(G%(0))"
            for call in calls
        ),
        then or 'FOR I=0 TO 3:PRINT HEX$(G%(I));" ";:NEXT',
    ]
    source = "\n".join(f"{number} {line}" for number, line in enumerate(lines, 1))
    return run_source(source, keys, drive=drive, clock=datetime(1987, 6, 15, 12, 0, 7))


@pytest.mark.parametrize(
    ("calls", "registers"),
    [
        ([(0x2A00,)], "2A01 0 7C3 60F"),
        ([(0x2C00,)], "2C00 0 C00 700"),
        ([(0x2B00, 0, 1987, 0x021E)], "2BFF 0 7C3 21E"),
        ([(0x3000,)], "1E03 FF00 0 0"),
        ([(0x1900,)], "1902 0 0 0"),
        ([(0x3600, 0, 0, 26)], "FFFF 0 0 1A"),
        ([(0x4400, 1)], "80D3 1 0 80D3"),
        ([(0x3E00, 9), (0x5900, 0)], "6 704 100 0"),
        ([(0x3C00, 0, 0, TEXT), (0x5B00, 0, 0, TEXT)], "50 0 0 F100"),
        ([(0x3C00, 0, 0, TEXT), (0x4301, 0, 1, TEXT)], "5 0 1 F100"),
    ],
)
def test_answers(tmp_path, calls, registers):
    assert dos(tmp_path, *calls, text="F").output.strip() == registers


def test_a_string_is_written_up_to_its_dollar(tmp_path):
    assert dos(tmp_path, (0x0900, 0, 0, TEXT), text="hi$no", then="END").output.strip() == "hi"


def test_a_line_is_edited_and_cut_to_its_buffer(tmp_path):
    then = f"FOR I=1 TO 4:PRINT PEEK({TEXT}+I);:NEXT"
    result = dos(tmp_path, (0x0A00, 0, 0, TEXT), text="\3", keys="x{Backspace}ABC\n", then=then)
    assert result.output.split()[-4:] == ["2", "65", "66", "13"]


def test_a_date_set_on_a_handle_outlasts_the_writing(tmp_path):
    calls = (0x3C00, 0, 0, TEXT), (0x5701, 5, 0x6000, 0x0E71), (0x4000, 5, 1, TEXT), (0x3E00, 5)
    dos(tmp_path, *calls, text="F")
    assert datetime.fromtimestamp((tmp_path / "F").stat().st_mtime) == datetime(1987, 3, 17, 12)


def test_the_root_has_no_parent(tmp_path):
    (tmp_path / "c").mkdir()
    dos(tmp_path / "c", (0x3C00, 0, 0, TEXT), (0x3E00, 5), text="..\\F")
    assert [path.parent.name for path in tmp_path.rglob("F")] == ["c"]


@pytest.mark.parametrize("number", [0x4B, 0x4C, 0x70])
def test_a_function_that_is_not_served_is_named(tmp_path, number):
    assert f"INT 21h function {number:02X}h" in dos(tmp_path, (number << 8,)).error.hint


def test_int_20h_is_named(tmp_path):
    result = dos(tmp_path, (0,), interrupt="CD20")
    assert "Illegal function call" in result.output
    assert "INT 20h" in result.error.hint


@pytest.mark.parametrize("interrupt", ["CD25", "CD26"])
def test_sectors_are_not_ready_and_the_flags_are_left_on_the_stack(tmp_path, interrupt):
    then = "PRINT HEX$(G%(0));G%(4) AND 1"
    result = dos(tmp_path, (2, 0, 1), interrupt=interrupt + "5A", then=then)  # pop dx
    assert result.output.split() == ["8002", "1"]


def test_a_vector_that_is_set_is_read_back(tmp_path):
    then = "DEF SEG=0:PRINT HEX$(G%(1));PEEK(&H180)"
    result = dos(tmp_path, (0x2560, 0, 0, 0x1234), (0x3560, 0), then=then)
    assert result.output.split() == ["1234", "52"]


def test_a_duplicate_handle_shares_its_place_and_outlasts_the_first(tmp_path):
    opening = (0x3C00, 0, 0, TEXT), (0x4500, 5)
    writing = (0x4000, 5, 1, TEXT), (0x3E00, 5), (0x4000, 6, 2, TEXT), (0x3E00, 6)
    dos(tmp_path, *opening, *writing, text="FG")
    assert (tmp_path / "FG").read_bytes() == b"FFG"


def test_the_current_folder_has_no_drive_or_first_backslash(tmp_path):
    (tmp_path / "A" / "B").mkdir(parents=True)
    calls = (0x3B00, 0, 0, TEXT), (0x4700, TEXT, 0, 0)
    then = f"FOR I=0 TO 3:PRINT PEEK({TEXT}+I);:NEXT"
    result = dos(tmp_path, *calls, text="\\a\\b", interrupt="89DECD21", then=then)  # mov si,bx
    assert bytes(map(int, result.output.split())) == b"A\\B\0"


@pytest.mark.parametrize(
    ("new", "files"), [("C", {"B": "b", "C": "a"}), ("B", {"A": "a", "B": "b"})]
)
def test_a_file_is_renamed_but_never_over_another(tmp_path, new, files):
    (tmp_path / "A").write_text("a")
    (tmp_path / "B").write_text("b")
    dos(tmp_path, (0x5600, TEXT + 2, 0, TEXT), text=f"A\0{new}", interrupt="89DFCD21")  # mov di,bx
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
