"""The 8086, on hand-assembled code."""

import pytest

from basic.pc.bus import Bus, Region
from basic.pc.cpu.processor import Cpu, UnknownInstruction

CODE, DATA, STACK, EXTRA = 0x10000, 0x20000, 0x30000, 0x40000


def loaded(code, **registers):
    """A processor at the start of some code, which a HLT follows."""
    cpu = Cpu(Bus())
    cpu.cs, cpu.ds, cpu.ss, cpu.es, cpu.sp = 0x1000, 0x2000, 0x3000, 0x4000, 0x100
    cpu.bus.write_block(CODE, bytes.fromhex(code + "F4"))
    for name, value in registers.items():
        setattr(cpu, name, value)
    return cpu


def finish(cpu):
    assert cpu.run(100_000)
    return cpu


def handle(cpu, number, code):
    cpu.bus.write_block(4 * number, bytes.fromhex("0000 0050"))
    cpu.bus.write_block(0x50000, bytes.fromhex(code))


def test_registers_keep_to_their_size():
    cpu = loaded("", ax=-1, ah=0x112, ip=0x10005, ds=0x12345, flags=0x41)
    assert (cpu.ax, cpu.al, cpu.ip, cpu.ds, cpu.flags) == (0x12FF, 0xFF, 5, 0x2345, 0xF043)
    assert cpu.carry and cpu.zero and not cpu.sign


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("B070 0470", {"al": 0xE0, "overflow": True, "carry": False}),  # ADD
        ("B80100 2D0200", {"ax": 0xFFFF, "carry": True, "sign": True}),  # SUB
        ("F9 B8FFFF 40", {"ax": 0, "carry": True, "zero": True}),  # INC keeps the carry
        ("83C3FE", {"bx": 0xFFFE}),  # ADD BX,-2
        ("B019 0403 27", {"al": 0x22}),  # DAA
        ("B009 0403 37", {"ax": 0x102}),  # AAA
        ("B03F D40A", {"ax": 0x603}),  # AAM
        ("B80040 B90800 F7E1", {"dx": 2, "ax": 0, "carry": True}),  # MUL
        ("B8F9FF B102 F6F9", {"al": 0xFD, "ah": 0xFF}),  # IDIV: -7 / 2
        ("B081 D0D8", {"al": 0x40, "carry": True}),  # RCR
        ("B8FFFF B120 D3E0", {"ax": 0}),  # SHL heeds all of CL
        ("B90500 01C8 E2FC", {"ax": 15, "cx": 0}),  # LOOP
        ("B0FF 3C01 7C01 43 7201 41", {"bx": 0, "cx": 1}),  # -1 is less than 1, but not below it
        ("50 E80200 EB04 43 C20200", {"bx": 1, "sp": 0x100}),  # CALL, RET 2
        ("54 58", {"ax": 0xFE}),  # PUSH SP
        ("DBE3 9B D93E3412 F040", {"ax": 1}),  # FNINIT, WAIT, FNSTCW, LOCK INC
        ("2EC606070042 B000", {"al": 0x42}),  # patches the next instruction
        ("B80700 BF0900 60 31C0 31FF 61", {"ax": 7, "di": 9, "sp": 0x100}),  # PUSHA, POPA
        ("6AFE 683412 58 5B", {"ax": 0x1234, "bx": 0xFFFE}),  # PUSH constants
        ("B80300 C1E004 C0E821", {"ax": 0x18}),  # shifts by 4, and by 33 taken as 1
        ("BB0700 6BC3FD", {"ax": 0xFFEB, "overflow": False}),  # IMUL AX,BX,-3
        ("BB0001 69C30001", {"ax": 0, "overflow": True}),  # IMUL AX,BX,256
        ("BD3412 C8060000 89E0 89EB C9", {"ax": 0xF8, "bx": 0xFE, "bp": 0x1234, "sp": 0x100}),
        ("C8000001 C8000002 58 5B", {"ax": 0xFA, "bx": 0xFE}),  # nested ENTERs
    ],
)
def test_results(code, expected):
    cpu = finish(loaded(code))
    assert {name: getattr(cpu, name) for name in expected} == expected


def test_run_stops_after_a_halt_or_at_the_count():
    cpu = loaded("40 40 40")
    assert (cpu.run(2), cpu.ax) == (False, 2)
    assert (cpu.run(9), cpu.ax, cpu.ip) == (True, 3, 4)


def test_run_does_not_stop_between_loading_ss_and_sp():
    cpu = loaded("8ED0 BC0002")
    assert (cpu.run(1), cpu.sp) == (False, 0x200)


@pytest.mark.parametrize("filler", [b"\x26", b"\xf3", b"\x8e\xd0"])
def test_a_segment_full_of_what_cannot_be_interrupted_still_returns(filler):
    cpu = loaded("")
    cpu.bus.write_block(CODE, filler * (0x10000 // len(filler)))
    assert not cpu.run(2000)


@pytest.mark.parametrize("code", ["F3AA", "F3A5", "F3AC", "FDF3AB", "F3A6"])
def test_a_long_repetition_counts_and_resumes(code):
    cpu = loaded(code, cx=0x7000)
    assert not cpu.run(100)
    assert 0x6000 < cpu.cx < 0x7000
    assert finish(cpu).cx == 0


@pytest.mark.parametrize("code", ["0F", "2E64", "D6", "F1", "8DC0", "8EC8", "8CE0", "FFF8", "D0F0"])
def test_an_unknown_instruction_is_named_and_not_passed(code):
    cpu = loaded("90" + code)
    with pytest.raises(UnknownInstruction, match="at 1000:0001") as caught:
        cpu.run(9)
    assert (caught.value.code, cpu.ip) == (bytes.fromhex(code), 1)


def test_bp_addresses_the_stack_unless_a_prefix_says_otherwise():
    cpu = loaded("8A46FF 3E8A66FF", bp=3)
    cpu.bus.ram[STACK + 2], cpu.bus.ram[DATA + 2] = 1, 2
    assert finish(cpu).ax == 0x201


def test_addresses_wrap_round_the_segment_and_the_megabyte():
    ram = finish(loaded("A3FFFF 26A30F00", ax=0x1234, es=0xFFFF)).bus.ram
    assert (ram[DATA + 0xFFFF], ram[DATA], ram[0xFFFFF], ram[0]) == (0x34, 0x12, 0x34, 0x12)


def test_an_interrupt_goes_through_the_table_and_comes_back():
    cpu = loaded("FB F9 CD21")
    handle(cpu, 0x21, "F8 F4")
    assert (finish(cpu).cs, cpu.interruptible) == (0x5000, False)
    cpu.return_from_interrupt()
    assert (cpu.cs, cpu.ip, cpu.sp, cpu.carry, cpu.interruptible) == (0x1000, 4, 0x100, True, True)


@pytest.mark.parametrize("code", ["F6F1", "B80001 B101 F6F1", "B880FF B101 F6F9", "D400"])
def test_a_divide_error_returns_to_the_next_instruction(code):
    cpu = loaded(code)
    handle(cpu, 0, "43 CF")
    assert (finish(cpu).bx, cpu.cs) == (1, 0x1000)


def test_the_trap_flag_interrupts_after_each_instruction():
    cpu = loaded("90 90 90", trap=True)
    handle(cpu, 1, "43 CF")
    assert finish(cpu).bx == 3


def test_a_word_at_a_port_is_two_bytes_low_first():
    sent = []

    class Device:
        def port_in(self, port):
            return port

        def port_out(self, port, byte):
            sent.append((port, byte))

    cpu = loaded("EF ED 6D B102 F3266E", ax=0x1234, dx=0x40)  # OUT, IN, INSW, REP OUTSB
    cpu.bus.connect(Device(), (0x40, 0x41))
    assert finish(cpu).ax == 0x4140
    assert sent == [(0x40, 0x34), (0x41, 0x12), (0x40, 0x40), (0x40, 0x41)]


@pytest.mark.parametrize("opcode", ["A4", "A5", "AA", "AB"])
@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize(
    ("segment", "si", "di"),
    [
        (0x2000, 0, 0x400),
        (0x2000, 100, 101),
        (0x2000, 101, 100),
        (0x2000, 0xFFF1, 0x400),
        (0x2000, 0x400, 0xFFF1),
        (0xFFFF, 0x400, 3),
        (0xFFFF, 3, 0x11),
    ],
)
def test_rep_does_what_a_loop_does(opcode, backwards, segment, si, di):
    def outcome(code):
        cpu = loaded(code, ds=segment, es=segment, si=si, di=di, cx=40, ax=0x1234)
        cpu.backwards = backwards
        cpu.bus.write_block(segment << 4, bytes(range(256)) * 256)
        finish(cpu).bus.write_block(CODE, bytes(8))
        return cpu.words, cpu.bus.ram

    assert outcome("F3" + opcode) == outcome(opcode + "E2FD")


def test_movsw_copies_words_from_the_prefix_segment_to_es():
    cpu = loaded("F336A5", cx=2, si=1, di=2)
    cpu.bus.write_block(STACK, b"abcdef")
    assert (finish(cpu).si, cpu.di, cpu.bus.read_block(EXTRA + 1, 6)) == (5, 6, b"\0bcde\0")


class Logged(Region):
    def __init__(self, bus):
        super().__init__(bus)
        self.log = []
        bus.map(self, EXTRA, EXTRA + 0x1000)

    def read(self, address):
        self.log.append("read")
        return 0

    def write(self, address, byte):
        self.log.append("write")

    def write_block(self, address, data):
        self.log.append(data)


def test_a_fill_reaches_a_region_as_one_block():
    cpu = loaded("F3AB", cx=3, ax=0x4241)
    region = Logged(cpu.bus)
    finish(cpu)
    assert region.log == [b"ABABAB"]


def test_a_copy_within_a_region_reads_and_writes_by_turns():
    cpu = loaded("F3A4", cx=2, ds=0x4000, si=0x800)
    region = Logged(cpu.bus)
    finish(cpu)
    assert region.log == ["read", "write", "read", "write"]
