"""Inputs from a spec's generator programs, with new seeds and at smaller sizes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from judge.authoring.generate.source import SeededSource
from judge.authoring.programs import (
    Generated,
    GeneratorRun,
    run_generators,
)
from judge.engine.pool import WorkerPool
from judge.files.reading import case_text
from judge.model.diagnostic import JudgeError
from judge.model.problem import ProblemSpec

_NUMBER = re.compile(r"(?<![\w.])[0-9]{2,18}(?![\w.])")
_LEAST_SIZE = 16
"""A smaller number is more likely to choose a sort of input than to size it."""
_RANGE = re.compile(r"\{[0-9]+\.\.[0-9]+\}")
_SHARE_AS_STATED = 0.1
"""Runs are sometimes left as the spec states them, in case their `{1..9}` is not a seed."""
_PATIENCE_SECONDS = 5.0
"""A generator may never end on arguments that its author did not choose."""
_MOST_FAILURES = 3
"""Of one line, at sizes within ten of each other. After that it is not run at those."""


class GeneratorSource(SeededSource):
    """Runs the spec's generator lines with other seeds, and with smaller numbers."""

    name = "the generators"
    may_give_hidden = True

    def __init__(
        self, pool: WorkerPool, problem: ProblemSpec, runs: Sequence[GeneratorRun]
    ) -> None:
        super().__init__(problem)
        self._pool, self._runs = pool, runs
        limits = problem.program_limits
        brief = replace(limits, time=min(limits.time, _PATIENCE_SECONDS))
        self._with_brief_limits = replace(problem, program_limits=brief)
        self._made: dict[GeneratorRun, list[str]] = {}
        self._failures: dict[tuple[GeneratorRun, int], int] = {}
        self._is_resizing = False

    def keep_to_largest(self) -> None:
        """From now on give only the longest input's run, at whatever size is asked for."""
        lasts = {(run.group, run.line): run for run in self._runs}.values()
        self._runs = [max(lasts, key=lambda run: max(map(len, self._as_stated(run))))]
        self._is_resizing = True

    def from_seed(self, seed: int, size: int) -> str:
        """Return no text if the generator fails on arguments that the spec does not state."""
        rng = Random(seed)
        stated = rng.choice(self._runs)
        # Only a validator would tell if a smaller input breaks the problem's rules.
        size = size if self._is_resizing or self.problem.has_validator else 100
        run = replace(stated, arguments=self._arguments(stated, rng.randrange(1, 2**31), size))
        if run == stated or (not self._is_resizing and rng.random() < _SHARE_AS_STATED):
            return rng.choice(self._as_stated(stated))
        sort = replace(stated, number=0, arguments=()), size // 10
        if self._failures.get(sort, 0) >= _MOST_FAILURES:
            return ""
        if isinstance(inputs := self._generate(self._with_brief_limits, run), JudgeError):
            self._failures[sort] = self._failures.get(sort, 0) + 1
            self._as_stated(stated)  # If it fails there too, it is at fault.
            return ""
        return _text(rng.choice(list(inputs.values())))

    def why_unusable(self, given: str) -> str | None:
        return None if given else "the generator failed, or wrote nothing"

    def notes(self) -> Iterator[str]:
        if not self.problem.has_validator:
            yield "there is no validator, so no input was checked, or made smaller"

    def _arguments(self, run: GeneratorRun, seed: int, size: int) -> tuple[str, ...]:
        def resized(number: re.Match[str]) -> str:
            is_size = int(number[0]) >= _LEAST_SIZE and size < 100
            return str(round(int(number[0]) ** (size / 100))) if is_size else number[0]

        arguments = [_NUMBER.sub(resized, argument) for argument in run.arguments]
        for place, written in reversed(list(enumerate(run.line.arguments))):
            seeded = _RANGE.sub(str(seed), written, count=1)
            if seeded != written and "{" not in seeded:
                return (*arguments[:place], seeded, *arguments[place + 1 :])
        # testlib takes its seed from all of the arguments.
        return (*arguments, *[str(seed)] * run.line.generator.includes_testlib)

    def _as_stated(self, run: GeneratorRun) -> list[str]:
        """Raise JudgeError if the generator fails even so."""
        if run not in self._made:
            if isinstance(inputs := self._generate(self.problem, run), JudgeError):
                raise inputs
            self._made[run] = list(map(_text, inputs.values()))
        return self._made[run]

    def _generate(self, problem: ProblemSpec, run: GeneratorRun) -> Generated:
        found: list[Generated] = []
        run_generators(self._pool, problem, [run], lambda _, inputs: found.append(inputs))
        return found[0]


def _text(data: bytes) -> str:
    return case_text(data).replace("\r\n", "\n")
