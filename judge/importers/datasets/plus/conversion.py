"""Convert tasks by running their references, whose answers stay in the cache for the first run."""

import math
import re
from collections import deque
from collections.abc import Generator, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.engine.answers.background import computing
from judge.engine.answers.packs import stored_size, with_answers_loaded
from judge.engine.answers.reference import ReferenceAnswers
from judge.engine.pool import WorkerPool
from judge.engine.work_queue import HEARTBEAT_SECONDS
from judge.importers.bundle import spec_path
from judge.importers.datasets.plus.rules import own_rule, usual_rule
from judge.importers.datasets.recordings import Draft
from judge.importers.datasets.task import KeyedTask, source_bytes
from judge.model.diagnostic import Diagnostic, DiagnosticError
from judge.model.kinds import Function, Param
from judge.model.limits import MB, Limits
from judge.model.problem import Answers, Comparison, Isolation, ProblemSpec
from judge.model.quick_dataclass import quick_replace
from judge.model.settings import LanguageSettings, Prelude, PythonSettings
from judge.model.source import Source, SourceFile
from judge.model.suite import Absent, Case, Solution, Suite
from judge.model.types import ANY
from judge.report.console.terminal import Progress

_TRIAL_LIMITS = Limits(time=60, memory=4096 * MB)
_SETTINGS = LanguageSettings(PythonSettings(prelude=Prelude.NONE, hash_long_answers=True))
_TIME_FACTOR = 4
_SHORT_ANSWER = 4096
"""Bytes. Longer answers are not loaded just to learn their type."""
_WORDS = ("Importing", "Imported", "case")


def convert(
    entries: Sequence[KeyedTask], pool: WorkerPool, root: Path
) -> Generator[Draft | Diagnostic, None, None]:
    """Yield each task's draft as soon as it is made, so that an interruption loses little."""
    tests = (entry.task.plus for entry in entries if entry.task.plus)
    total = sum(len(inputs) for it in tests for inputs in it.inputs.values())
    waiting = deque(entries)
    started: deque[tuple[Draft, Future[tuple[Case, ...]]]] = deque()
    with Progress(total, words=_WORDS) as progress, computing(pool.jobs) as start:
        while waiting or started:
            while waiting and len(started) <= 2 * pool.jobs:
                draft = first_draft(waiting.popleft())
                started.append((draft, start(ReferenceAnswers(pool, _suite(draft)))))
            draft, answered = started.popleft()
            while wait([answered], HEARTBEAT_SECONDS).not_done:
                progress.advance(0)
            progress.advance(len(draft.cases))
            try:
                yield _finished(draft, answered.result(), root)
            except DiagnosticError as error:
                message = f"{draft.entry.id}: {error.diagnostic.message}"
                help = "Without this task, pass@k is not the data set's."
                yield Diagnostic(message, draft.entry.origin, help)


def first_draft(entry: KeyedTask) -> Draft:
    """Return all that is known of a task before its reference has run."""
    task, source = entry.task, f"{entry.data_set}/{entry.key}"
    assert task.plus
    problem = ProblemSpec(
        entry.id,
        Function(task.function, tuple(Param(name, ANY) for name in task.plus.params), ANY),
        title=task.function,
        source=source,
        statement=task.statement,
        limits=_TRIAL_LIMITS,
        compare=own_rule(entry.id, source, task.plus.atol) or Comparison(),
        settings=_SETTINGS,
        answers=Answers.REFERENCE,
        isolation=Isolation.SOLUTION,
    )
    cases = tuple(
        Case(group, str(place), arguments, Absent.ANSWER, problem.compare)
        for group, inputs in task.plus.inputs.items()
        for place, arguments in enumerate(inputs)
    )
    return Draft(entry, problem, cases, frozenset(), task.notes)


def _suite(draft: Draft) -> Suite:
    source = Source(SourceFile("reference.py", source_bytes(draft.entry.task.reference)))
    reference = Solution(draft.problem.id, "python", source, is_reference=True)
    return Suite(draft.problem, draft.cases, (reference,))


def _finished(draft: Draft, answered: Sequence[Case], root: Path) -> Draft:
    problem, tests = draft.problem, draft.entry.task.plus
    assert tests
    slowest = max(case.expected.cpu_ms for case in answered) / 1000
    time = time_limit(slowest, _earlier_limit(root / spec_path(problem.id)))
    compare, cases = problem.compare, draft.cases
    if not compare.checker:
        short = with_answers_loaded([it for it in answered if stored_size(it) <= _SHORT_ANSWER])
        compare = usual_rule(tests.atol, (case.expected for case in short))
    if compare != problem.compare:
        cases = tuple(quick_replace(case, compare=compare) for case in cases)
    problem = replace(problem, limits=replace(problem.limits, time=time), compare=compare)
    return replace(draft, problem=problem, cases=cases)


def time_limit(slowest: float, earlier: int | None) -> int:
    """Timings vary, so an earlier import's limit stays if it is near, and its spec with it."""
    limit = max(1, math.ceil(_TIME_FACTOR * slowest))
    return earlier if earlier and limit / 2 <= earlier <= limit * 2 else limit


def _earlier_limit(spec: Path) -> int | None:
    with suppress(OSError):
        found = re.search(rb"^limits: \{(?:time: ([0-9]{1,4})s)?", spec.read_bytes(), re.MULTILINE)
        return found and int(found[1] or Limits().time)
    return None
