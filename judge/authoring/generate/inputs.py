"""A problem's valid inputs: from its generate hook or generators, else its spec or its cases."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from enum import Enum
from itertools import count as counting
from random import Random
from typing import Self

from judge.authoring.generate.from_examples import mutant
from judge.authoring.generate.from_programs import Generators
from judge.authoring.generate.from_spec import MOST_CALLS, accepted_calls, draw
from judge.authoring.generate.recipes import ROOM, boundaries, random_recipe
from judge.authoring.inputs.containers import bulk, input_hash, scalars
from judge.authoring.inputs.domains import (
    Anything,
    Domain,
    by_parameter,
    call_in,
    cells,
    holds,
    is_stated,
    lengths,
)
from judge.authoring.inputs.from_constraints import ASSUMED_LENGTH
from judge.authoring.inputs.kinds import Given, domains_of, input_kind
from judge.authoring.saving import GENERATED, REGRESSIONS
from judge.hooks.runner import HookRunner
from judge.model.kinds import Args
from judge.model.suite import Suite
from judge.model.text import count, shorten
from judge.workspace.kinds.registry import format_of

_PATIENCE = 3000
"""Attempts in a row that may bring nothing new. A large one counts as several."""
_MOST_CELLS = 25 * ROOM


class InputSource(Enum):
    HOOK = "the generate hook"
    GENERATORS = "the generators"
    SPEC = "the spec"
    CASES = "changes to the existing cases"

    @property
    def is_authors(self) -> bool:
        """Whether it is the author's code, which takes a seed and a size."""
        return self in (InputSource.HOOK, InputSource.GENERATORS)


@dataclass(frozen=True, slots=True)
class GeneratedInput:
    name: str
    input: Given
    size: float


class Inputs:
    """Makes and validates inputs. Raises InputError if the problem offers no way to make any."""

    def __init__(
        self, suite: Suite, max_size: int = 100, generators: Generators | None = None
    ) -> None:
        self.problem = problem = suite.problem
        self.generators = generators
        """They also ask the validator about an input from any source."""
        self.kind = input_kind(problem)
        self.hook_advice = f"write generate(rng, size) in problems/{problem.id}.py"
        self.max_size = max_size
        """May be lowered while samples are being taken."""
        # What the judge wrote is left out, so that it does not change what a seed gives.
        self._examples = [
            case.input
            for case in suite.cases
            if not case.hidden and case.group not in (GENERATED, REGRESSIONS)
        ]
        self.domains = self.domains_assuming(ASSUMED_LENGTH)
        self.source = self._choose_source()
        self._hooks = problem.hooks and HookRunner(problem.hooks.source)
        self._accepted = self._rejected = 0
        self._last_reason = ""
        self._seen: set[bytes] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._hooks:
            self._hooks.close()

    @property
    def unbounded(self) -> list[str]:
        """The parameters for which limits are assumed, because nothing states them."""
        if self.source.is_authors:
            return []
        return [name for name, it in by_parameter(self.domains).items() if not is_stated(it)]

    def domains_assuming(self, length: int) -> dict[str, Domain]:
        used: dict[str, set[str]] = {}
        for given in self._examples:
            for name, arg in self.kind.named_args(given):
                texts = (it for it in scalars(arg) if isinstance(it, str))
                used.setdefault(name, set()).update(*texts)
        alphabets = {name: "".join(sorted(chars)) for name, chars in used.items()}
        return domains_of(self.problem, alphabets, length)

    def why_invalid(self, given: Given) -> str | None:
        """Return why an input is not valid, or None if it is."""
        return self.kind.why_invalid(given, self.problem.constraints) or self._why_rejected(given)

    def from_drawn(self, args: Args) -> Given:
        """Make an input of a value from each domain, less the calls that `validate` rejects."""
        from_args = self.kind.from_args
        if not self.kind.optional_calls:
            return from_args(args)
        *own, calls = args
        kept = accepted_calls(calls, lambda it: not self._why_rejected(from_args((*own, it))))
        return from_args((*own, kept or calls))

    def is_unseen(self, given: Given) -> bool:
        """Whether an input is new to the latest `samples`, which will now not give it."""
        is_unseen = (digest := input_hash(given)) not in self._seen
        self._seen.add(digest)
        return is_unseen

    def from_author(self, seed: int, size: int) -> Given:
        if self.generators and self.source is InputSource.GENERATORS:
            return self.generators.input(seed, size)
        assert self._hooks
        return self._hooks.generate(seed, size, self.kind.from_hook)

    def from_spec(self, seed: int, size: int) -> Given:
        return self._drawn(size, Random(seed))

    def samples(self, seed: int, known: Collection[bytes] = ()) -> Iterator[GeneratedInput]:
        """Give valid inputs that differ from each other and from `known`, the boundaries first.

        They end only when no more can be found. If none is valid, that is an InputError.
        """
        self._seen = set(known)
        rng = Random(f"inputs {seed}")
        wasted = 0.0
        numbers = counting(1)

        def is_new(given: Given) -> bool:
            nonlocal wasted
            wasted += 1 + bulk(given) / 1000
            if not self.is_unseen(given):
                return False
            if (reason := self.why_invalid(given)) is not None:
                self._rejected, self._last_reason = self._rejected + 1, reason
                return False
            self._accepted, wasted = self._accepted + 1, 0
            return True

        yield from (sample for sample in self._boundaries(rng) if is_new(sample.input))
        while wasted < _PATIENCE:
            given, size = self._random(rng, is_struggling=wasted > 20)
            if is_new(given):
                yield GeneratedInput(f"random_{next(numbers)}", given, size)
        if self._rejected and not self._accepted:
            raise self.problem.error(
                f"none of {count(self._rejected, 'input')} from {self.source.value} is valid;"
                f" of the last: {shorten(self._last_reason, 200)}",
                "correct the code that makes or validates them"
                if self.source.is_authors
                else self.hook_advice,
            )

    def notes(self) -> Iterator[str]:
        """Say how the inputs so far fall short of all that the problem allows."""
        if self.source is InputSource.CASES:
            yield (
                "the spec cannot describe a value of type any, so the inputs are changes to the"
                " existing cases, and may break rules that it does not state;"
                f" {self.hook_advice}"
            )
        elif self.unbounded:
            yield (
                f"the spec leaves {', '.join(self.unbounded)} unbounded, so limits were assumed;"
                " add constraints to choose your own"
            )
        if self.source is InputSource.GENERATORS and not self.problem.has_validator:
            yield "there is no validator, so no input was checked, or made smaller"
        if self.source is InputSource.SPEC:
            for name, domain in self.domains.items():
                if call_in(domain) and lengths(domain)[-1] > MOST_CALLS >= lengths(domain)[0]:
                    yield f"inputs were kept to {MOST_CALLS:,} calls, although the spec allows more"
                elif cells(domain, -1) > ROOM >= cells(domain, 0):
                    yield f"{name} was kept to {ROOM:,} elements, although the spec allows more"
        if self._rejected > 4 * self._accepted:
            tried = count(self._rejected + self._accepted, "input")
            advice = "" if self.source.is_authors else f"; {self.hook_advice}"
            yield f"only {self._accepted:,} of {tried} from {self.source.value} were valid{advice}"

    def _why_rejected(self, given: Given) -> str | None:
        if self.source is InputSource.GENERATORS and not given:
            return "the generator failed, or wrote nothing"
        if self.generators is not None and (why := self.generators.why_invalid(given, GENERATED)):
            return why
        if self._hooks and self.problem.has_hook("validate"):
            return self._hooks.validate(format_of(self.problem.kind).hook_args(given))
        return None

    def _choose_source(self) -> InputSource:
        problem, advice = self.problem, self.hook_advice
        if self.generators and (self.generators.is_chosen or not problem.has_hook("generate")):
            return InputSource.GENERATORS
        if problem.has_hook("generate"):
            return InputSource.HOOK
        if not self.kind.is_described:
            raise problem.error(
                "a stdin/stdout problem needs a generate hook, or generators",
                f"{advice}, or list programs under 'generate' in a group",
            )
        for name, domain in by_parameter(self.domains).items():
            if holds(domain, Anything) and not call_in(domain):
                if self._examples:
                    return InputSource.CASES
                message = f"{name} is of type any, and there is no visible case to start from"
                raise problem.error(message, f"add a case, or {advice}")
            if cells(domain, 0) > _MOST_CELLS:
                message = f"even the smallest {name} has more than {_MOST_CELLS:,} elements"
                raise problem.error(message, advice)
        return InputSource.SPEC

    def _boundaries(self, rng: Random) -> Iterator[GeneratedInput]:
        if self.source.is_authors:
            for name, size in (("smallest", 1), ("largest", self.max_size)):
                yield GeneratedInput(name, self.from_author(rng.getrandbits(64), size), size)
        elif self.source is InputSource.SPEC:
            for name, recipe in boundaries(self.domains, self.max_size):
                given = self.from_drawn(draw(self.domains, recipe, rng))
                yield GeneratedInput(name, given, recipe.size)

    def _random(self, rng: Random, is_struggling: bool) -> tuple[Given, int]:
        # Most bugs show on small inputs, which are also the quickest and the most often valid.
        skew = 1.2 if self.source is InputSource.SPEC and not is_struggling else 2.5
        size = min(self.max_size, 1 + int(1.05 * self.max_size * rng.random() ** skew))
        if self.source.is_authors:
            return self.from_author(rng.getrandbits(64), size), size
        if self.source is InputSource.CASES or (
            is_struggling and self._examples and rng.random() < 0.5
        ):
            examples = list(map(self.kind.as_args, self._examples))
            return self.kind.from_args(mutant(examples, size, rng)), size
        return self._drawn(size, rng), size

    def _drawn(self, size: int, rng: Random) -> Given:
        return self.from_drawn(draw(self.domains, random_recipe(size, rng), rng))
