"""The base classes of input sources, and the source that calls the `generate` hook."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random

from judge.authoring.inputs.domains import Domain, unbounded_in
from judge.authoring.inputs.kinds import Given, input_kind
from judge.hooks.runner import HookRunner
from judge.model.problem import ProblemSpec


@dataclass(frozen=True, slots=True)
class GeneratedInput:
    name: str
    input: Given
    size: float
    """The size at which the input was generated, from 0 to 100."""


class InputSource(ABC):
    """One way to make a problem's inputs. They need not be valid: `Inputs` checks that."""

    name: str
    """The source's name in messages, where it follows "inputs from"."""
    size_skew = 2.5
    """An exponent that biases random sizes: the higher it is, the likelier small inputs are."""
    may_give_hidden = False
    """Whether the source may reproduce the input of a hidden case."""
    repeat_cost = 0
    """The extra attempts that the last `make` counts as, if it only repeated an earlier input."""

    def __init__(self, problem: ProblemSpec, domains: Mapping[str, Domain] | None = None) -> None:
        self.problem, self.kind, self._domains = problem, input_kind(problem), domains or {}

    @abstractmethod
    def make(self, rng: Random, size: int, is_struggling: bool = False) -> Given:
        """Make a random input. `is_struggling` says that recent ones were invalid or repeated."""

    def make_dense(self, rng: Random, size: int) -> Given:
        """Make an input of a few neighbouring values if the source can, and else any input."""
        return self.make(rng, size)

    def boundaries(self, rng: Random, max_size: int) -> Iterator[GeneratedInput]:
        """Yield the inputs at the edges of what is allowed."""
        return iter(())

    def why_unusable(self, given: Given) -> str | None:
        """Return a reason if `given` only marks a failure of `make`, and otherwise None."""
        return None

    @property
    def unbounded(self) -> list[str]:
        """The parameters whose bounds are assumed, because the spec does not state them."""
        return unbounded_in(self._domains)

    @property
    def advice(self) -> str:
        """What the problem's author can do if few of this source's inputs are valid."""
        return hook_advice(self.problem)

    def notes(self) -> Iterator[str]:
        """Yield notes for the user on how this source's inputs fail to cover the problem."""
        return iter(())

    def close(self) -> None:  # noqa: B027 (most sources hold nothing)
        """End any process that the source started."""


class SeededSource(InputSource):
    """A source that runs the author's own code to make an input from a seed and a size."""

    @abstractmethod
    def from_seed(self, seed: int, size: int) -> Given: ...

    def make(self, rng: Random, size: int, is_struggling: bool = False) -> Given:
        return self.from_seed(rng.getrandbits(64), size)

    def boundaries(self, rng: Random, max_size: int) -> Iterator[GeneratedInput]:
        for name, size in (("smallest", 1), ("largest", max_size)):
            yield GeneratedInput(name, self.make(rng, size), size)

    @property
    def advice(self) -> str:
        return ""


class HookSource(SeededSource):
    name = "the generate hook"

    def __init__(self, problem: ProblemSpec) -> None:
        super().__init__(problem)
        assert problem.hooks
        self._hooks = HookRunner(problem.hooks.source)

    def from_seed(self, seed: int, size: int) -> Given:
        return self._hooks.generate(seed, size, self.kind.from_hook)

    def close(self) -> None:
        self._hooks.close()


def hook_advice(problem: ProblemSpec) -> str:
    return f"write generate(rng, size) in problems/{problem.id}.py"
