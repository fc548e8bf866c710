"""What the runs of a solution on one case have in common, where there may be several."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.engine.classify import Ruling
from judge.languages.reply import Reply
from judge.model.text import shorten
from judge.model.verdict import Verdict
from judge.sandbox.interaction.streams import Transcript
from judge.sandbox.program import Execution

# These fit within what the console shows of a text.
_LINES, _LINE_LENGTH, _LENGTH = 16, 200, 900


@dataclass(frozen=True, slots=True)
class Pass:
    """One run of the solution, and the ruling on it."""

    execution: Execution
    reply: Reply | None
    ruling: Ruling
    wants_next: bool = False


def merge_passes(passes: Sequence[Pass], most: int) -> Pass:
    """Return the last, with the highest of each measurement, as the limits hold for each pass."""
    last = passes[-1]
    if most == 1:
        return last
    executions = [it.execution for it in passes]
    execution = replace(
        last.execution,
        cpu=max(it.cpu for it in executions),
        wall=max(it.wall for it in executions),
        memory=max(it.memory for it in executions),
    )
    reply, ruling = last.reply, last.ruling
    if reply and reply.time_ms is not None:
        reply = replace(reply, time_ms=max(it.reply.time_ms or 0 for it in passes if it.reply))
    if ruling.verdict is not Verdict.AC:
        ruling = replace(ruling, message=f"in pass {len(passes)}: {ruling.message}")
    return Pass(execution, reply, ruling)


def conversation_text(transcript: Transcript, other: str) -> str:
    """Write the last lines, each after the name of the program that wrote it."""
    width, lines = max(len("solution"), len(other)), list[str]()
    for is_solutions, data in transcript.last_turns:
        name = f"{'solution' if is_solutions else other:>{width}}"
        texts = data.decode(errors="replace").removesuffix("\n").split("\n")
        lines += (f"{name}: {shorten(text.rstrip(), _LINE_LENGTH)}".rstrip() for text in texts)
    if lines and not transcript.last_turns[-1].data.endswith(b"\n"):
        lines[-1] += " (no line end)"
    kept = lines[-_LINES:]
    while sum(len(line) + 1 for line in kept) > _LENGTH:
        del kept[0]
    is_whole = transcript.is_whole and len(kept) == len(lines)
    return "\n".join(kept if is_whole else ["...", *kept])
