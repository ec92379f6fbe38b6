"""An 8250, the chip behind a serial port. All that it senses of its cable goes on the tape."""

from collections import deque
from collections.abc import Callable

from basic.pc.bus import Bus
from basic.pc.cable import BUSY, CARRIER, CTS, DSR, LOST, NOTHING, RING, Cable, Signals
from basic.pc.clock import SCRIPTED_STEP
from basic.pc.host import Host

ADDRESSES = {1: 0x3F8, 2: 0x2F8}
FASTEST = 115_200  # baud, at a divisor of 1
DATA, INTERRUPTS, CAUSE, LINE_CONTROL, MODEM_CONTROL, LINE_STATUS, MODEM_STATUS, SCRATCH = range(8)
PARITIES = {"N": 0x00, "O": 0x08, "E": 0x18, "M": 0x28, "S": 0x38}
LONG_STOP, _BREAK, _DIVISOR_LATCH = 0x04, 0x40, 0x80  # of the line control register
DTR, RTS, _OUT1, OUT2, _LOOPBACK = 1, 2, 4, 8, 16  # of the modem control register
HAS_BYTE, _CAN_SEND = 0x01, 0x60  # of the line status register
_LOOPED_LINES = {DTR: DSR, RTS: CTS, _OUT1: RING, OUT2: CARRIER}
_LOOK = 0.001  # seconds: programs time a reply by counting their looks for it
_STEP = 0.004  # seconds between looks, while waiting


class Uart:
    def __init__(self, bus: Bus, host: Host, number: int, check_break: Callable[[], None]) -> None:
        self.number, self._host, self._check_break = number, host, check_break
        self.on_send: Callable[[], None] | None = None  # before a byte leaves the machine
        self.registers = [0, 0, 1, 3, 0, 0, 0, 0xFF]
        self.divisor = FASTEST // 9600
        self.looped: deque[int] = deque(maxlen=0x10000)  # sent to itself, in its test mode
        self._held = NOTHING  # a byte that has been seen and not yet taken
        self._position = self._clock_reads = 0
        self._last_lines, self._changes = 0, 0x0F
        self._has_told = False
        bus.connect(self, range(ADDRESSES[number], ADDRESSES[number] + 8))

    @property
    def trouble(self) -> str:
        cause = self._cable.trouble if self._cable else "it failed when this run was recorded"
        return f"COM{self.number}: {cause}"

    @property
    def is_looped(self) -> bool:
        return bool(self.registers[MODEM_CONTROL] & _LOOPBACK)

    @property
    def is_only_watched(self) -> bool:
        """A debugger is asking, and must take nothing."""
        return self._host.clock.tape.is_aside

    @property
    def waits_in_vain(self) -> bool:
        """No byte can come, from a cable or a recording, and nobody will end the wait."""
        is_recorded = self._host.clock.tape.upcoming(f"com{self.number}") is not None
        return not (self._cable or is_recorded or self._host.may_interrupt())

    def restart(self) -> None:
        """Forgets what came while nobody was listening."""
        self.looped.clear()
        self._held, self._changes = NOTHING, 0
        if self._cable:
            self._cable.restart(self._position)

    def set_up(self, divisor: int, line_control: int, modem_control: int) -> None:
        self.divisor = divisor
        self.registers[LINE_CONTROL], self.registers[MODEM_CONTROL] = line_control, modem_control
        if self._cable and not line_control & _DIVISOR_LATCH:
            parity = next((k for k, bits in PARITIES.items() if bits == line_control & 0x38), "N")
            signals = Signals(
                round(FASTEST / (divisor or 0x10000)), 5 + (line_control & 3), parity,
                bool(line_control & LONG_STOP), bool(modem_control & DTR),
                bool(modem_control & RTS), bool(line_control & _BREAK),
            )  # fmt: skip
            self._cable.drive(signals)

    def lines(self) -> int:
        """The handshake lines and BUSY, or else NOTHING or LOST."""
        if self.is_looped:
            control = self.registers[MODEM_CONTROL]
            return sum(line for output, line in _LOOPED_LINES.items() if control & output)
        live = self._cable.lines() if self._cable else NOTHING
        return self._host.clock.tape.reading(f"lines{self.number}", live)

    def receive(self) -> int:
        """The next byte, or else NOTHING or LOST."""
        tape, channel = self._host.clock.tape, f"com{self.number}"
        if self.is_only_watched:
            return NOTHING
        if self._held != NOTHING:
            byte, self._held = self._held, NOTHING
            return byte
        if self.looped or self.is_looped:
            return self.looped.popleft() if self.looped else NOTHING
        cable = self._cable if tape.upcoming(channel) is None else None
        byte = tape.reading(channel, cable.byte_at(self._position) if cable else NOTHING)
        self._position += byte >= 0
        return byte & 0xFF if byte >= 0 else max(byte, LOST)

    def send(self, byte: int) -> None:
        if self.is_looped:
            self.looped.append(byte)
            return
        if self.lines() >= 0 and self.on_send:  # a replay has no cable, yet must count it too
            self.on_send()
        if self._cable:
            self._cable.send(byte)

    def linger(self) -> None:
        """A look has found nothing. It takes the time that the program believes it to take."""
        clock = self._host.clock
        has_read, self._clock_reads = clock.reads != self._clock_reads, clock.reads
        if self._cable and not self.is_only_watched:
            self._cable.linger(SCRIPTED_STEP / 100 if has_read and clock.is_scripted else _LOOK)

    def pause(self) -> None:
        """One step of a wait, which the user can cut short."""
        self._host.wait(_STEP)
        self._check_break()

    def wait_for(self, wanted: int, seconds: float) -> int:
        """The lines, once the `wanted` ones are up, or the time is over, or the cable is LOST."""
        while (lines := self.lines()) != LOST and max(lines, 0) & wanted != wanted and seconds > 0:
            self.pause()
            seconds -= _STEP
        return lines

    def wait_for_room(self) -> int:
        while (lines := self.lines()) >= 0 and lines & BUSY:
            self.pause()
        return lines

    def port_in(self, port: int) -> int:
        register = port & 7
        if register <= INTERRUPTS and self.registers[LINE_CONTROL] & _DIVISOR_LATCH:
            return self.divisor >> 8 * register & 0xFF
        if register == DATA and (byte := self.receive()) >= 0:
            self.registers[DATA] = byte
        elif register == LINE_STATUS:
            if not self.is_only_watched:
                self._held = max(self.receive(), NOTHING)
            if self._held == NOTHING:
                self.linger()
            return HAS_BYTE * (self._held >= 0) | _CAN_SEND * (not self._sensed() & BUSY)
        elif register == MODEM_STATUS:
            self._note_changes()
            changes, self._changes = self._changes, 0
            return self._last_lines | changes
        return self.registers[register]

    def port_out(self, port: int, byte: int) -> None:
        register, registers, was_looped = port & 7, self.registers, self.is_looped
        if register <= INTERRUPTS and registers[LINE_CONTROL] & _DIVISOR_LATCH:
            self.divisor = self.divisor & 0xFF00 >> 8 * register | byte << 8 * register
        elif register == DATA:
            self._sensed()
            self.send(byte)
        elif register == LINE_CONTROL:
            self.set_up(self.divisor, byte, registers[MODEM_CONTROL])
        elif register == MODEM_CONTROL:
            self.set_up(self.divisor, registers[LINE_CONTROL], byte & 0x1F)
            if self.is_looped and not was_looped:
                self._last_lines = self.lines()
        elif register in (INTERRUPTS, SCRATCH):
            registers[register] = byte & (0x0F if register == INTERRUPTS else 0xFF)

    @property
    def _cable(self) -> Cable | None:
        return self._host.cables.get(self.number)

    def _sensed(self) -> int:
        """A register can raise no error, so the user is told of a failure."""
        if (lines := self.lines()) == LOST and not self._has_told:
            self._has_told = True
            self._host.notify(self.trouble)
        return max(lines, 0)

    def _note_changes(self) -> None:
        lines = self._sensed() & 0xF0
        self._changes |= ((lines ^ self._last_lines) & ~(lines & RING)) >> 4  # a ring, as it ends
        self._last_lines = lines
