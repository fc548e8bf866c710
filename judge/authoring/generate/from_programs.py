"""Inputs from a spec's generator programs, with new seeds and at smaller sizes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from judge.authoring.generate.source import SeededSource
from judge.authoring.programs import Generated, GeneratorRun, run_generators
from judge.engine.pool import WorkerPool
from judge.files.reading import case_text
from judge.model.diagnostic import JudgeError
from judge.model.generator_line import GeneratorLine
from judge.model.problem import ProblemSpec

_NUMBER = re.compile(r"(?<![\w.])[0-9]{2,18}(?![\w.])")
_LEAST_SIZE = 16
"""Generator arguments below this are not scaled down: they more likely pick a mode than a size."""
_RANGE = re.compile(r"\{[0-9]+\.\.[0-9]+\}")
_SHARE_AS_STATED = 0.1
"""The share of runs that keep the spec's arguments, in case a `{1..9}` there is not a seed."""
_TIMEOUT_SECONDS = 5.0
"""The time limit for a generator with altered arguments, on which it may never end."""
_MOST_FAILURES = 3
"""After this many failures in one band of ten sizes, a generator line is not run in that band."""
_COST_OF_RUN = 50
"""How many attempts a run of a generator counts as, since it starts a process."""
_TELLING_SEEDS = 10
"""A generator that gives one input for this many sets of arguments is said to ignore its seed."""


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
        brief = replace(limits, time=min(limits.time, _TIMEOUT_SECONDS))
        self._with_brief_limits = replace(problem, program_limits=brief)
        self._made: dict[GeneratorRun, list[str]] = {}
        self._failures: dict[tuple[GeneratorRun, int], int] = {}
        self._is_resizing = False
        self._outputs: dict[GeneratorLine, dict[tuple[str, ...], int]] = {}
        """For each line, a hash of what it wrote for each set of arguments that was made up."""

    def keep_to_largest(self) -> None:
        """From now on, use only the run that gives the longest input, scaled to the size asked."""
        lasts = {(run.group, run.line): run for run in self._runs}.values()
        self._runs = [max(lasts, key=lambda run: max(map(len, self._stated_inputs(run))))]
        self._is_resizing = True

    def from_seed(self, seed: int, size: int) -> str:
        """Run a generator with a new seed and size. Return "" if it fails on those arguments."""
        rng, self.repeat_cost = Random(seed), 0
        stated = rng.choice(self._runs)
        # Only a validator would tell if a smaller input breaks the problem's rules.
        size = size if self._is_resizing or self.problem.has_validator else 100
        run = replace(stated, arguments=self._arguments(stated, rng.randrange(1, 2**31), size))
        if run == stated or (not self._is_resizing and rng.random() < _SHARE_AS_STATED):
            return rng.choice(self._stated_inputs(stated))
        band = replace(stated, number=0, arguments=()), size // 10
        if self._failures.get(band, 0) >= _MOST_FAILURES:
            return ""
        if isinstance(inputs := self._generate(self._with_brief_limits, run), JudgeError):
            self._failures[band] = self._failures.get(band, 0) + 1
            self._stated_inputs(stated)  # Raises if the spec's own arguments fail too.
            return ""
        self.repeat_cost = _COST_OF_RUN
        self._outputs.setdefault(run.line, {})[run.arguments] = hash(tuple(inputs.values()))
        return _text(rng.choice(list(inputs.values())))

    def why_unusable(self, given: str) -> str | None:
        return None if given else "the generator failed, or wrote nothing"

    def notes(self) -> Iterator[str]:
        for line, outputs in self._outputs.items():
            if len(outputs) >= _TELLING_SEEDS and len(set(outputs.values())) == 1:
                yield (
                    f"{self.problem.path}:{line.line}: {line.generator.main.name} gave the same"
                    f" input for {len(outputs)} sets of arguments; seed it from its arguments"
                )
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
        return (*arguments, str(seed)) if run.line.generator.includes_testlib else tuple(arguments)

    def _stated_inputs(self, run: GeneratorRun) -> list[str]:
        """Return a run's inputs with the spec's own arguments, or raise JudgeError if it fails."""
        if run not in self._made:
            if isinstance(inputs := self._generate(self.problem, run), JudgeError):
                raise inputs
            self._made[run] = list(map(_text, inputs.values()))
        return self._made[run]

    def _generate(self, problem: ProblemSpec, run: GeneratorRun) -> Generated:
        outputs: list[Generated] = []
        run_generators(self._pool, problem, [run], lambda _, inputs: outputs.append(inputs))
        return outputs[0]


def _text(data: bytes) -> str:
    return case_text(data).replace("\r\n", "\n")
