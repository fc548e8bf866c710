"""Build and run a real solution in each language."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from uuid import uuid4

from judge.engine.batch import Batch
from judge.engine.worker import Worker
from judge.languages.catalogue import NAMES, language_named, sample
from judge.model.case import Case
from judge.model.problem import Problem
from judge.model.solution import Solution
from judge.model.source import Source
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement

_PROBLEM = Problem("twice")
_CASE = Case("sample", "21", "21\n", "42\n")


@dataclass(frozen=True, slots=True)
class Trial:
    language: str
    toolchain: str | None
    fault: str
    """Empty if the solution got AC. Where there is no toolchain, it says what to install."""


def try_languages(confinement: Confinement) -> Iterator[Trial]:
    with closing(Worker(confinement)) as worker:
        for name in NAMES:
            solution = Solution(_PROBLEM.id, name, _never_built(sample(name)))
            (outcome,) = worker.judge(Batch(_PROBLEM, solution, (_CASE,)))
            verdict, fault = outcome.result.verdict, outcome.result.message
            if verdict.is_failure:
                fault = f"a sound solution got {verdict}: {fault}"
            yield Trial(
                name, language_named(name).toolchain(), "" if verdict is Verdict.AC else fault
            )


def _never_built(source: Source) -> Source:
    """Rename a source, as a build from the cache would prove nothing of the compiler."""
    return Source(replace(source.main, name=f"{uuid4().hex[:8]}/{source.main.name}"))
