"""A problem's valid inputs: from its generate hook, else its spec, else the cases that it has."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import count as counting
from random import Random
from typing import Self

from judge.authoring.domains import (
    ASSUMED_LENGTH,
    Anything,
    Domain,
    cells,
    domains_of,
    nested,
)
from judge.authoring.drawing import ROOM, boundaries, draw, random_recipe
from judge.authoring.errors import hook_advice, spec_error
from judge.authoring.mutation import mutant
from judge.authoring.structure import bulk, fingerprint, scalars
from judge.hooks.runner import HookRunner
from judge.model.conformance import MisfitError, conform
from judge.model.constraints import find_violation
from judge.model.suite import Suite
from judge.model.text import count, shorten
from judge.model.types import Value

Given = tuple[Value, ...] | str
"""Arguments in call order, or standard input."""

GENERATED, REGRESSIONS = "generated", "regressions"
"""The groups that the judge writes."""

_PATIENCE = 3000
"""Attempts in a row that may bring nothing new. A large one counts as several."""
_MOST_CELLS = 25 * ROOM


class Origin(Enum):
    HOOK = "the generate hook"
    SPEC = "the spec"
    CASES = "changes to the existing cases"


@dataclass(frozen=True, slots=True)
class Sample:
    name: str
    input: Given
    size: float


class Inputs:
    """Makes and vets inputs. Raises InputError if the problem offers no way to make any."""

    def __init__(self, suite: Suite, max_size: int = 100) -> None:
        self.problem = problem = suite.problem
        self.max_size = max_size
        """May be lowered while samples are being taken."""
        # What the judge wrote is left out, so that it does not change what a seed gives.
        self._examples = [
            case.input
            for case in suite.cases
            if isinstance(case.input, tuple)
            if not case.hidden and case.group not in (GENERATED, REGRESSIONS)
        ]
        self.domains = self.domains_assuming(ASSUMED_LENGTH)
        self.origin = self._choose_origin()
        self._hooks = problem.hooks and HookRunner(problem.hooks.source, problem.function)
        self._accepted = self._rejected = 0
        self._last_objection = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._hooks:
            self._hooks.close()

    @property
    def unbounded(self) -> list[str]:
        """The parameters for which limits are assumed, because nothing states them."""
        if self.origin is Origin.HOOK:
            return []
        return [name for name, it in self.domains.items() if not all(x.stated for x in nested(it))]

    def domains_assuming(self, length: int) -> dict[str, Domain]:
        params = self.problem.function.params if self.problem.function else ()
        alphabets = {}
        for index, param in enumerate(params):
            found = (it for args in self._examples for it in scalars(args[index]))
            alphabets[param.name] = "".join(
                sorted({char for text in found if isinstance(text, str) for char in text})
            )
        return domains_of(self.problem, alphabets, length)

    def objection(self, given: Given) -> str | None:
        """Return why an input is not valid, or None if it is."""
        if function := self.problem.function:
            assert isinstance(given, tuple)
            try:
                for param, arg in zip(function.params, given, strict=True):
                    conform(arg, param.type)
            except MisfitError as misfit:
                return f"{param.name} is {misfit}"
            if violation := find_violation(function.by_name(given), self.problem.constraints):
                return str(violation)
        if self._hooks and self.problem.has_hook("validate"):
            return self._hooks.validate(given)
        return None

    def from_hook(self, seed: int, size: int) -> Given:
        assert self._hooks
        return self._hooks.generate(seed, size)

    def samples(self, seed: int, known: Collection[bytes] = ()) -> Iterator[Sample]:
        """Give valid inputs that differ from each other and from `known`, the boundaries first.

        They end only when no more can be found. If none is valid, that is an InputError.
        """
        seen = set(known)
        rng = Random(f"inputs {seed}")
        wasted = 0.0
        numbers = counting(1)

        def is_new(given: Given) -> bool:
            nonlocal wasted
            wasted += 1 + bulk(given) / 1000
            if (mark := fingerprint(given)) in seen:
                return False
            seen.add(mark)
            if (reason := self.objection(given)) is not None:
                self._rejected, self._last_objection = self._rejected + 1, reason
                return False
            self._accepted, wasted = self._accepted + 1, 0
            return True

        yield from (sample for sample in self._boundaries(rng) if is_new(sample.input))
        while wasted < _PATIENCE:
            given, size = self._random(rng, is_struggling=wasted > 20)
            if is_new(given):
                yield Sample(f"random_{next(numbers)}", given, size)
        if self._rejected and not self._accepted:
            raise spec_error(
                self.problem,
                f"none of {count(self._rejected, 'input')} from {self.origin.value} is valid;"
                f" of the last: {shorten(self._last_objection, 200)}",
                "correct the hooks" if self.origin is Origin.HOOK else hook_advice(self.problem),
            )

    def notes(self) -> Iterator[str]:
        """Say how the inputs so far fall short of all that the problem allows."""
        if self.origin is Origin.CASES:
            yield (
                "the spec cannot describe a value of type any, so the inputs are changes to the"
                " existing cases, and may break rules that it does not state;"
                f" {hook_advice(self.problem)}"
            )
        elif self.unbounded:
            yield (
                f"the spec leaves {', '.join(self.unbounded)} unbounded, so limits were assumed;"
                " add constraints to choose your own"
            )
        if self.origin is Origin.SPEC:
            for name, domain in self.domains.items():
                if cells(domain, -1) > ROOM >= cells(domain, 0):
                    yield f"{name} was kept to {ROOM:,} elements, although the spec allows more"
        if self._rejected > 4 * self._accepted:
            tried = count(self._rejected + self._accepted, "input")
            advice = "" if self.origin is Origin.HOOK else f"; {hook_advice(self.problem)}"
            yield f"only {self._accepted:,} of {tried} from {self.origin.value} were valid{advice}"

    def _choose_origin(self) -> Origin:
        problem, advice = self.problem, hook_advice(self.problem)
        if problem.has_hook("generate"):
            return Origin.HOOK
        if problem.function is None:
            raise spec_error(problem, "a stdin/stdout problem needs a generate hook", advice)
        for name, domain in self.domains.items():
            if any(isinstance(level, Anything) for level in nested(domain)):
                if self._examples:
                    return Origin.CASES
                message = f"{name} is of type any, and there is no visible case to start from"
                raise spec_error(problem, message, f"add a case, or {advice}")
            if cells(domain, 0) > _MOST_CELLS:
                message = f"even the smallest {name} has more than {_MOST_CELLS:,} elements"
                raise spec_error(problem, message, advice)
        return Origin.SPEC

    def _boundaries(self, rng: Random) -> Iterator[Sample]:
        if self.origin is Origin.HOOK:
            for name, size in (("smallest", 1), ("largest", self.max_size)):
                yield Sample(name, self.from_hook(rng.getrandbits(64), size), size)
        elif self.origin is Origin.SPEC:
            for name, recipe in boundaries(self.domains, self.max_size):
                yield Sample(name, draw(self.domains, recipe, rng), recipe.size)

    def _random(self, rng: Random, is_struggling: bool) -> tuple[Given, int]:
        # Most bugs show on small inputs, which are also the quickest and the most often valid.
        lean = 1.2 if self.origin is Origin.SPEC and not is_struggling else 2.5
        size = min(self.max_size, 1 + int(1.05 * self.max_size * rng.random() ** lean))
        if self.origin is Origin.HOOK:
            return self.from_hook(rng.getrandbits(64), size), size
        if self.origin is Origin.CASES or (is_struggling and self._examples and rng.random() < 0.5):
            return mutant(self._examples, size, rng), size
        return draw(self.domains, random_recipe(size, rng), rng), size
