"""Run one program on one input, with no expected answer: `Engine.run`."""

from dataclasses import dataclass, field

from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.model.suite import Solution, Suite


@dataclass(frozen=True, slots=True)
class ProgramResult:
    """What a program wrote, and how it ended. Later releases may add more."""

    verdict: str
    """`AC` if the program exited with 0 within the limits. Otherwise why not, but never `WA`."""
    stdout: str = field(repr=False)
    stderr: str = field(repr=False)
    """What the program wrote there, then any traceback; or the compiler's output."""
    exit_code: int | None
    """The exit status, or minus the signal that ended the program. None if it did not start."""
    message: str
    cpu_ms: float | None
    memory_mb: float | None


def run_program(pool: WorkerPool, suite: Suite, program: Solution) -> ProgramResult:
    """Run a program on the input of a suite's only case."""
    batch = Batch(suite.problem, program, suite.cases, captures_answers=True, keeps_streams=True)
    ((result,),) = pool.run([batch], coarse=True)
    stdout, stderr, status = result.answer or (b"", b"", None)
    # A driver reports an exception to the judge, in place of printing it.
    is_explained = result.traceback or status is None
    account = "".join(f"{text}\n" for text in (result.traceback, result.message) if text)
    return ProgramResult(
        str(result.verdict),
        stdout.decode(errors="replace"),
        stderr.decode(errors="replace") + (account if is_explained else ""),
        status,
        result.message,
        result.cpu_ms,
        result.memory_mb,
    )
