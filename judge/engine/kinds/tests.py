"""Judge a problem whose cases are the tests of pytest files."""

import json
import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from itertools import groupby
from typing import Any

from judge.engine.failure_hints import with_hint
from judge.engine.kinds.pytest_session import Outcome, PytestSession
from judge.engine.kinds.runner import BatchRunner
from judge.engine.results import make_result, merge_repeats, not_run
from judge.engine.ruling import ACCEPTED, FORGED, Ruling, classify, stopped
from judge.languages.reply import Reply, decode
from judge.model.kinds import Process, Tests
from judge.model.limits import format_bytes
from judge.model.quick_dataclass import quick_replace
from judge.model.result import CELL_LIMIT, DETAIL_LIMIT, Result, StopReason
from judge.model.suite import Case
from judge.model.text import excerpt, shorten
from judge.model.verdict import Verdict
from judge.sandbox.connection import LauncherLostError
from judge.sandbox.program import Execution, Program, StartFailure
from judge.sandbox.resource_limits import with_limits

_VERDICTS = {"failed": Verdict.WA, "missing": Verdict.CE, "raised": Verdict.RE}
_NEEDS_SHARING = "if the test needs that, set 'process: shared' under 'tests'"
_NO_PROCESSES = "a test cannot start a process; to run the solution as a script, use runpy"
_PATCHED = re.compile(r"""(?:patch(?:\.object|\.dict)?|\.setattr)\(\s*["']?([\w.]+)""")
_PATCHES_THAT_CROSS = ("builtins.input", "builtins.print", "sys", "os.environ")
_LOOKS_INSIDE = re.compile(
    r"\b((?:inspect|doctest|asyncio|dataclasses)\.\w+|is_dataclass|asdict"
    r"|caplog|assertLogs|assertWarns\w*|warns|recwarn|__cause__)\b"
)


class PytestRunner(BatchRunner[Tests]):
    """Judges one batch. The tests of a file share a session, until one of them ends it."""

    def results(self) -> Generator[Result, None, None]:
        batch, problem = self.batch, self.batch.problem
        source, module = batch.solution.source, self.kind.module
        program = self.tools.builder.modules(source, module, problem.limits, problem.settings)
        for _, alike in groupby(batch.cases, lambda case: (case.input.path, case.hidden)):
            cases = list(alike)
            rounds = [self._run(program, cases) for _ in range(batch.repeat)]
            yield from (merge_repeats(list(runs)) for runs in zip(*rounds, strict=True))

    def _run(self, program: Program, cases: Sequence[Case]) -> Iterator[Result]:
        has_retried = False
        while cases:
            try:
                results = self._in_one_session(program, cases)
            except (LauncherLostError, OSError) as error:
                failure = not_run(self.batch, cases[0], Verdict.JE, with_limits(str(error)))
                results = [failure] if has_retried else []
            has_retried, cases = not results, cases[len(results) :]
            yield from results

    def _in_one_session(self, program: Program, cases: Sequence[Case]) -> list[Result]:
        results: list[Result] = []
        with ExitStack() as closer:
            tests = [case.input for case in cases]
            session = PytestSession(self.tools, self.batch.problem, program, tests, closer)
            for case, outcome in zip(cases, session.outcomes(), strict=False):
                result = self._result(case, outcome)
                # Memory that earlier tests left behind must not fail this one, so it runs again.
                if result.verdict is not Verdict.MLE or not results:
                    results.append(result)
                if result.verdict is Verdict.MLE:
                    break
            session.finish()
        return results

    def _result(self, case: Case, outcome: Outcome) -> Result:
        batch, (event, execution, _) = self.batch, outcome
        if isinstance(execution, StartFailure):
            return not_run(batch, case, Verdict.JE, with_limits(execution.reason))
        reply = _reply(event) if event.get("outcome") == "raised" else decode(execution.answer)
        ruling = self._rule(outcome, execution, reply)
        is_accepted = ruling.verdict is Verdict.AC
        if not is_accepted:
            ruling = with_hint(
                ruling, execution, reply, self.tools.sandbox.confinement, batch, case
            )
        if ruling.verdict in _VERDICTS.values() and (cause := self._why_apart_fails(case, event)):
            ruling = replace(ruling, message=f"{ruling.message}; {cause}; {_NEEDS_SHARING}")
        if ruling.verdict is Verdict.WA and "/subprocess.py:" in _text(event, "details"):
            ruling = replace(ruling, message=f"{ruling.message}; {_NO_PROCESSES}")
        limit = CELL_LIMIT if is_accepted else DETAIL_LIMIT
        printed = shorten(_text(event, "printed") + excerpt(execution.stderr, limit), limit)
        result = make_result(batch, case, execution, reply, ruling, "", printed)
        if case.hidden or result.traceback:
            return result
        return quick_replace(result, traceback=shorten(_text(event, "details"), DETAIL_LIMIT))

    def _rule(self, outcome: Outcome, execution: Execution, reply: Reply | None) -> Ruling:
        problem, name = self.batch.problem, _text(outcome.event, "outcome")
        if name == "too long":
            limit = format_bytes(problem.limits.output)
            return stopped(StopReason.OUTPUT, f"sent the tests more than the limit of {limit}")
        if name == "garbled":
            return Ruling(Verdict.RE, FORGED)
        if outcome.tests and (failure := classify(outcome.tests, None, problem.program_limits)):
            return replace(
                failure, message=f"with this solution, the test itself {failure.message}"
            )
        if failure := classify(execution, reply, problem.limits):
            return failure
        if name in _VERDICTS:
            return Ruling(_VERDICTS[name], _text(outcome.event, "message"))
        if name != "passed":
            return Ruling(Verdict.RE, "exited in the middle of a test")
        share = outcome.event.get("share")
        is_partial = type(share) is float and 0 < share < 1
        return Ruling(Verdict.AC, score_multiplier=share) if is_partial else ACCEPTED

    def _why_apart_fails(self, case: Case, event: dict[str, Any]) -> str:
        """Name what a failed test did that cannot work across two processes, if anything."""
        if self.kind.process is Process.SHARED or "refusal" not in event:
            return ""
        if refusal := _text(event, "refusal"):
            return refusal
        crossing = tuple(f"{name}." for name in (self.kind.module, *_PATCHES_THAT_CROSS))
        for target in _PATCHED.findall(case.input.source):
            if not f"{target}.".startswith(crossing):
                return f"a patch of {target} in the tests' process does not reach the solution's"
        inside = _LOOKS_INSIDE.search(case.input.source)
        return f"{inside[0]} cannot see into the solution's process" if inside else ""


def _reply(event: dict[str, Any]) -> Reply | None:
    """Read the solution's own account of an exception, as a driver's reply is read."""
    if type(crash := event.get("crash")) is not list or len(crash) != 3:
        return None
    summary = dict(zip(("failure", "message", "frames"), crash, strict=True))
    return decode(b"\f" + json.dumps(summary).encode())


def _text(event: dict[str, Any], key: str) -> str:
    return text if type(text := event.get(key)) is str else ""
