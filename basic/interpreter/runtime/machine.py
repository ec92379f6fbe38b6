"""Everything a running program can change."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from string import ascii_uppercase
from typing import Any, NamedTuple, Protocol

from basic.base.errors import BasicError, SoftError
from basic.dos.con_device import Con
from basic.dos.drives import DiskPlace, Drives
from basic.dos.printer import Spool
from basic.dos.quota import Quota
from basic.dos.volume import Volume
from basic.interpreter.console.clearing import feed_form
from basic.interpreter.console.editor import Editor
from basic.interpreter.console.graphics import Canvas
from basic.interpreter.console.soft_keys import SoftKeys
from basic.interpreter.console.text import Console
from basic.interpreter.memory.heap import Heap
from basic.interpreter.memory.program_text import ProgramText
from basic.interpreter.memory.segment import OWN_SEGMENT, Segment, own_memory
from basic.interpreter.memory.space import Space
from basic.interpreter.memory.variables import Arrays, SimpleVariables
from basic.interpreter.runtime.code import Code, Statement, Step
from basic.interpreter.runtime.data import Data
from basic.interpreter.runtime.error_trap import ErrorTrap
from basic.interpreter.runtime.events import Events
from basic.interpreter.runtime.files.backups import Backups
from basic.interpreter.runtime.files.com_port import ComPort
from basic.interpreter.runtime.files.data_text import DataReading
from basic.interpreter.runtime.files.records import RecordBuffer
from basic.interpreter.runtime.files.table import Files
from basic.interpreter.runtime.settings import Settings
from basic.interpreter.runtime.stack import Stack
from basic.interpreter.runtime.workspace import Workspace
from basic.language.program.store import Program, SourceFile
from basic.language.values.random import Random
from basic.language.values.types import SINGLE, Type
from basic.pc.computer import Computer
from basic.pc.host import Host


class RoutineRunner(Protocol):
    """What runs machine code (see machine_code.py)."""

    def call(self, offset: int, stack: list[int], **registers: int) -> None: ...

    def close(self) -> None: ...


class Peripherals(NamedTuple):
    """What a machine is connected to. launch/builder.py makes them as its settings ask."""

    volumes: dict[str, Volume]
    spool: Spool
    quota: Quota  # on what is written to them


Connect = Callable[["Machine"], Peripherals]


class Machine:
    def __init__(
        self,
        host: Host,
        settings: Settings,
        bind: Callable[["Machine", Statement], Step],
        connect: Connect | None,
    ) -> None:
        settings = settings._replace(codepage=settings.codepage.copy())
        self.host, self.clock, self.settings = host, host.clock, settings
        self.turns: list[int] = []  # see loop.py
        self.between_batches: Callable[[], None] | None = None  # where a snapshot may be taken
        self._attach_devices()
        self.program = Program()
        self.code = Code(self.program, partial(bind, self))
        self._lay_out_memory()
        self.files = self._attach_files(connect)
        self.def_seg = OWN_SEGMENT
        self.usr_addresses: dict[int, int] = {}
        self.processor: RoutineRunner | None = None  # made by the first CALL or USR
        self.functions: dict[str, Statement] = {}  # each name's DEF FN
        self.default_types: dict[str, Type] = {}  # by first letter
        self.environment: dict[bytes, bytes] = {b"PATH": b"C:\\", b"COMSPEC": b"C:\\COMMAND.COM"}
        self.random = Random()

        self.stack = Stack(self.space)
        self.data = Data(self.program, self.text)
        self.errors = ErrorTrap()
        self.events = Events(
            host.clock,
            self.keyboard,
            self.speaker,
            self.controllers,
            [*self.files.devices.ports.values()],
            self.attention,
        )
        self.tracing = False
        self.stopped_at: Statement | None = None  # where CONT goes on
        self.last_statement: Statement | None = None  # at which the run loop was left
        self.chained_file: DiskPlace | None = None  # that CHAIN, RUN or LOAD took the program from
        self.sources: list[SourceFile] = []  # the file last loaded or saved, and any merged since
        self.program_files: set[Path] = set()  # all that CHAIN, RUN, LOAD or MERGE have read
        self.line_files: dict[int, str] = {}  # the file of each line that they or MERGE brought
        self.auto_line: int | None = None  # the number that AUTO offers, while it is on
        self.current_line = 0  # what "." stands for
        self.auto_step = 0  # until AUTO has been used
        self.saved_revision = self.program.revision
        self.clear()

    def _attach_devices(self) -> None:
        host, settings = self.host, self.settings
        self.pc = pc = Computer(host, settings.codepage, settings.profile, self.attention)
        self.screen, self.keyboard = pc.screen, pc.keyboard
        self.speaker, self.controllers = pc.speaker, pc.controllers
        self.console = Console(pc.screen, pc.speaker.beep, host.transcript)
        self.canvas = Canvas(pc.screen)
        self.console.form_feed = lambda: feed_form(self.console, self.canvas)
        self.keys = SoftKeys(pc.keyboard)
        self.editor = Editor(self.console, self.keys)

    def _lay_out_memory(self) -> None:
        bus, memory = self.pc.bus, own_memory(self.pc.bus.ram)
        self.space = Space(self.program, self.settings.program_address, self.settings.memory)
        self.heap = Heap(self.space, memory, self.host.glance)
        self.variables, self.arrays = SimpleVariables(self.heap), Arrays(self.heap)
        self.text = ProgramText(self.space, memory)
        self.workspace = Workspace(self.space, self.console, self.keys, self._default_type)
        self.segment = Segment(
            bus, self.heap, self.text, self.workspace, self.code.patch, self.code.after_each
        )

    def _attach_files(self, connect: Connect | None) -> Files:
        host, settings = self.host, self.settings
        volumes, spool, quota = connect(self) if connect else ({}, Spool(), Quota(0))
        drives = Drives(volumes, settings.codepage, quota, settings.folder)
        if settings.origin:
            drives.prefer(settings.origin)
        buffers = {
            number: RecordBuffer(self.heap, settings.buffer_address(number), settings.max_record)
            for number in range(1, settings.max_files + 1)
        }
        ports = {}
        for number, uart in self.pc.uarts.items():
            uart.on_send = partial(quota.spend, 0)  # it cannot be undone
            ports[b"COM%d" % number] = ComPort(uart, settings.com_buffer, self._tell_of_port)
        return Files(
            drives,
            self.console,
            Con(self.pc),
            self.keys,
            spool,
            self.glance,
            buffers,
            settings.max_record,
            None if settings.as_original else DataReading(self.screen.codepage, host.notify),
            Backups(drives, host.notify, not settings.as_original),
            ports,
        )

    def _tell_of_port(self, message: str, is_error: bool) -> None:
        """An error brings its own cause, unless the program traps it."""
        if not is_error or self.errors.handler is not None:
            self.host.notify(message)

    def attention(self) -> None:
        """Makes the run loop look around after this statement."""
        self.turns.clear()

    def glance(self) -> None:
        """For work that can take long: lets a time limit or Ctrl+Break cut it short."""
        self.host.glance()
        self.keyboard.check_break()

    def clear(self, close_files: bool = True) -> None:
        """What CLEAR, RUN and every change to the program do."""
        self.clear_variables()
        self.default_types = dict.fromkeys(ascii_uppercase, SINGLE)
        self.random.reset()
        self.canvas.reset()
        self.speaker.reset()
        if close_files:
            self.files.close_all()

    def clear_variables(self) -> None:
        """The part of `clear` that CHAIN does too."""
        for part in (self.space, self.heap, self.variables, self.arrays, self.segment, self.stack):
            part.clear()
        self.functions.clear()
        self.code.refresh()
        self.data.restore()
        self.errors.reset()
        self.events.reset()
        self.stopped_at = None

    def _default_type(self, letter: str) -> Type:
        return self.default_types[letter]

    def full_name(self, name: str) -> str:
        """A name with its type's suffix."""
        return str(name) if name[-1] in "%!#$" else name + self.default_types[name[0]].value

    def recover(self, error: SoftError) -> Any:
        """Overflow and Division by zero only get a mention, unless there is an error trap."""
        if self.errors.handler is not None:
            raise BasicError(error.code)
        self.console.write(error.message.encode())
        self.console.newline()
        return error.result
