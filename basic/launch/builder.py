"""The one builder of a machine, so that the command, the API and golden cases cannot disagree."""

from basic.base.errors import BasicError
from basic.interpreter.prompt import Interpreter
from basic.interpreter.runtime.machine import Machine
from basic.interpreter.runtime.settings import Settings
from basic.pc.host import Host


def switch_on(host: Host, settings: Settings) -> Interpreter:
    interpreter = Interpreter(host, settings)
    interpreter.explain = _explain
    if host.interactive or host.speed != "max":
        from basic.instruments.pace.governor import Governor

        machine = interpreter.machine
        machine.code.add_instrument(Governor(machine).instrument)
        host.on_speed_change = machine.code.refresh
    return interpreter


def _explain(machine: Machine, error: BasicError) -> None:
    from basic.instruments.inspection.explaining import explain

    error.details = explain(machine, error)
    if error.details:
        machine.host.explain(str(error), error.details)
