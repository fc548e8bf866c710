"""Turn the facts about a process into a verdict."""

import signal

from judge.languages.reply import Failure, Reply
from judge.model.limits import MAX_FILES, Limits, format_bytes, format_seconds
from judge.model.quick_dataclass import quick_dataclass
from judge.model.result import Difference
from judge.model.types import Value
from judge.model.verdict import Verdict
from judge.sandbox.launcher.protocol import MAX_THREADS
from judge.sandbox.program import Execution, Stop

_VERDICTS = {
    Failure.EXCEPTION: Verdict.RE,
    Failure.STOPPED: Verdict.RE,
    Failure.MISSING: Verdict.CE,
    Failure.UNFIT: Verdict.WA,
}


@quick_dataclass
class Ruling:
    verdict: Verdict
    message: str = ""
    has_answer: bool = False
    answer: Value = None
    score: float | None = None
    score_multiplier: float | None = None
    conversation: str = ""
    difference: Difference | None = None
    """These four are as in `Result`."""


def classify(
    execution: Execution, reply: Reply | None, limits: Limits, any_status: bool = False
) -> Ruling | None:
    """Return how a process failed, or None if it ended well enough for its answer to count.

    What the kernel saw comes first. The reply, which a solution can forge, can only choose
    between failures. With `any_status`, as for a checker, no exit status is a failure.
    """
    return _over_limit(execution, reply, limits) or _crash(execution, reply, any_status)


def _over_limit(execution: Execution, reply: Reply | None, limits: Limits) -> Ruling | None:
    stop, failure = execution.stop, reply and reply.failure
    if stop is Stop.MEMORY or (not stop and execution.memory > limits.memory):
        return Ruling(Verdict.MLE, f"used more than the limit of {format_bytes(limits.memory)}")
    if execution.output > limits.output or stop is Stop.OUTPUT:
        return Ruling(Verdict.OLE, f"wrote more than the limit of {format_bytes(limits.output)}")
    if stop is Stop.DISK:
        return Ruling(Verdict.OLE, f"wrote more than {format_bytes(limits.disk)} of files")
    if stop is Stop.FILES:
        return Ruling(Verdict.OLE, f"made more than {MAX_FILES:,} files and folders")
    if stop is Stop.THREADS:
        return Ruling(Verdict.RE, f"started more than {MAX_THREADS} threads")
    if stop is Stop.CPU or execution.cpu > limits.time:
        return Ruling(Verdict.TLE, f"used more than {format_seconds(limits.time)} of CPU time")
    if stop is Stop.WALL:
        waited = format_seconds(limits.wall)
        return Ruling(Verdict.TLE, f"was still not done after {waited}, most of it spent waiting")
    if reply and failure is Failure.MEMORY:
        limit = format_bytes(limits.memory)
        return Ruling(Verdict.MLE, f"was refused memory, with a limit of {limit}: {reply.message}")
    if failure is Failure.OVERSIZED:
        return Ruling(Verdict.OLE, f"returned more than the limit of {format_bytes(limits.output)}")
    return None


def _crash(execution: Execution, reply: Reply | None, any_status: bool) -> Ruling | None:
    if reply and reply.failure:
        return Ruling(_VERDICTS[reply.failure], reply.message or "stopped without an answer")
    if execution.status < 0:
        return Ruling(Verdict.RE, f"was killed by {_signal_name(-execution.status)}")
    if execution.status and not any_status:
        return Ruling(Verdict.RE, f"exited with status {execution.status}")
    return None


def _signal_name(number: int) -> str:
    try:
        return f"{signal.Signals(number).name} ({signal.strsignal(number)})"
    except ValueError:
        return f"signal {number}"
