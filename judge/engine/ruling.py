"""Define `Ruling`, and decide from a process's execution and reply whether it failed."""

import signal

from judge.languages.reply import Failure, Reply
from judge.model.limits import MAX_FILES, Limits, format_bytes, format_seconds
from judge.model.quick_dataclass import quick_dataclass, quick_replace
from judge.model.result import Difference, StopReason
from judge.model.types import Value
from judge.model.verdict import Verdict
from judge.sandbox.launcher.protocol import MAX_THREADS
from judge.sandbox.program import Execution, Stop

FORGED = "wrote over the descriptor that carries its answer"
"""The message for a reply that the judge's code in the solution's process cannot have sent."""
_STOP_VERDICTS = {
    StopReason.CPU_TIME: Verdict.TLE,
    StopReason.WALL_TIME: Verdict.TLE,
    StopReason.DEADLOCK: Verdict.TLE,
    StopReason.MEMORY: Verdict.MLE,
    StopReason.OUTPUT: Verdict.OLE,
    StopReason.DISK: Verdict.OLE,
    StopReason.FILES: Verdict.OLE,
    StopReason.THREADS: Verdict.RE,
}
_FOLDER_MESSAGES = {
    Stop.FILES: f"made more than {MAX_FILES:,} files and folders",
    Stop.LONG_PATH: "made a path so long that its working folder cannot be measured",
    Stop.UNLISTABLE: "made a folder that nobody may list, so its working folder cannot be measured",
}
_FAILURE_VERDICTS = {
    Failure.EXCEPTION: Verdict.RE,
    Failure.STOPPED: Verdict.RE,
    Failure.MISSING: Verdict.CE,
    Failure.UNFIT: Verdict.WA,
}


@quick_dataclass
class Ruling:
    """A verdict and its message, before the measurements that make it a `Result` are added."""

    verdict: Verdict
    message: str = ""
    has_answer: bool = False
    answer: Value = None
    score: float | None = None
    score_multiplier: float | None = None
    conversation: str = ""
    difference: Difference | None = None
    stop_reason: StopReason | None = None
    wants_next_pass: bool = False
    """Whether the checker or the interactor asks for the solution to be run again."""

    def with_answer_of(self, run: "Ruling") -> "Ruling":
        """Return a copy of this ruling with the answer and the conversation of `run`."""
        return quick_replace(
            self, has_answer=run.has_answer, answer=run.answer, conversation=run.conversation
        )


ACCEPTED = Ruling(Verdict.AC)
"""The ruling on a right answer that has no score and no message."""


def classify(
    execution: Execution, reply: Reply | None, limits: Limits, status: int | None = 0
) -> Ruling | None:
    """Return the ruling on a process that crashed or exceeded a limit, or None if it did not.

    The kernel's facts take priority. A solution can forge its reply, so that only selects the kind
    of failure. `status` is the exit status that is no failure. None allows any, as for a checker.
    """
    return _over_limit(execution, reply, limits) or _crash(execution, reply, status)


def stopped(reason: StopReason, message: str) -> Ruling:
    """Return the ruling on a process that exceeded a limit or deadlocked."""
    return Ruling(_STOP_VERDICTS[reason], message, stop_reason=reason)


def _over_limit(execution: Execution, reply: Reply | None, limits: Limits) -> Ruling | None:
    stop, failure = execution.stop, reply and reply.failure
    if stop is Stop.MEMORY or (not stop and execution.memory > limits.memory):
        limit = format_bytes(limits.memory)
        return stopped(StopReason.MEMORY, f"used more than the limit of {limit}")
    if execution.output > limits.output or stop is Stop.OUTPUT:
        limit = format_bytes(limits.output)
        return stopped(StopReason.OUTPUT, f"wrote more than the limit of {limit}")
    if stop is Stop.DISK:
        return stopped(StopReason.DISK, f"wrote more than {format_bytes(limits.disk)} of files")
    if stop in _FOLDER_MESSAGES:
        return stopped(StopReason.FILES, _FOLDER_MESSAGES[stop])
    if stop is Stop.THREADS:
        return stopped(StopReason.THREADS, f"started more than {MAX_THREADS} threads")
    if stop is Stop.CPU or execution.cpu > limits.time:
        limit = format_seconds(limits.time)
        return stopped(StopReason.CPU_TIME, f"used more than {limit} of CPU time")
    if stop is Stop.WALL:
        message = f"was still not done after {format_seconds(limits.wall)}"
        return stopped(StopReason.WALL_TIME, f"{message}, most of it spent waiting")
    if reply and failure is Failure.MEMORY:
        message = f"was refused memory, with a limit of {format_bytes(limits.memory)}"
        return stopped(StopReason.MEMORY, f"{message}: {reply.message}")
    if failure is Failure.OVERSIZED:
        limit = format_bytes(limits.output)
        return stopped(StopReason.OUTPUT, f"returned more than the limit of {limit}")
    return None


def _crash(execution: Execution, reply: Reply | None, status: int | None) -> Ruling | None:
    if reply and reply.failure:
        message = reply.message or "stopped without an answer"
        return Ruling(_FAILURE_VERDICTS[reply.failure], message)
    if execution.status < 0:
        return Ruling(Verdict.RE, f"was killed by {_signal_name(-execution.status)}")
    if status not in (execution.status, None):
        wanted = f", and the case's exit_code is {status}" if status else ""
        return Ruling(Verdict.RE, f"exited with status {execution.status}{wanted}")
    return None


def _signal_name(number: int) -> str:
    try:
        return f"{signal.Signals(number).name} ({signal.strsignal(number)})"
    except ValueError:
        return f"signal {number}"
