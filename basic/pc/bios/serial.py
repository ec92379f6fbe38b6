"""INT 14h, the BIOS's service for the serial ports."""

from functools import partial

from basic.pc.bios import Service
from basic.pc.cable import CTS, DSR
from basic.pc.computer import Computer
from basic.pc.cpu.registers import Registers
from basic.pc.uart import (
    DATA,
    DTR,
    FASTEST,
    HAS_BYTE,
    LINE_STATUS,
    MODEM_CONTROL,
    MODEM_STATUS,
    RTS,
    Uart,
)

_SPEEDS = (110, 150, 300, 600, 1200, 2400, 4800, 9600)
_PATIENCE, _LOOKS = 1.0, 200  # a second for the handshake, and about one for a byte
_TIMED_OUT, _FAULTS = 0x80, 0x1E


def services(pc: Computer) -> dict[int, Service]:
    return {0x14: partial(_serve, pc)}


def _serve(pc: Computer, cpu: Registers) -> None:
    if not (uart := pc.uarts.get(cpu.dx + 1)) or cpu.ah > 3:
        return
    if cpu.ah == 1:
        is_ready = _shake_hands(uart, DTR | RTS, DSR | CTS)
        if is_ready:
            uart.wait_for_room()
        cpu.ah = uart.port_in(LINE_STATUS) | _TIMED_OUT * (not is_ready)
        if is_ready:
            uart.send(cpu.al)
    elif cpu.ah == 2:
        cpu.ah = _TIMED_OUT
        for _ in range(_LOOKS * _shake_hands(uart, DTR, DSR)):
            if (status := uart.port_in(LINE_STATUS)) & HAS_BYTE:
                cpu.ah, cpu.al = status & _FAULTS, uart.port_in(DATA)
                break
            uart.pause()
    else:
        if cpu.ah == 0:
            divisor = FASTEST // _SPEEDS[cpu.al >> 5]
            uart.set_up(divisor, cpu.al & 0x1F, uart.registers[MODEM_CONTROL])
        cpu.ah, cpu.al = uart.port_in(LINE_STATUS), uart.port_in(MODEM_STATUS)


def _shake_hands(uart: Uart, raised: int, wanted: int) -> bool:
    uart.port_out(MODEM_CONTROL, uart.registers[MODEM_CONTROL] | raised)
    return max(uart.wait_for(wanted, _PATIENCE), 0) & wanted == wanted
