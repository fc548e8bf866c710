"""What every source of inputs offers, and the source that is the `generate` hook."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from judge.authoring.inputs.kinds import Given, input_kind
from judge.hooks.runner import HookRunner
from judge.model.problem import ProblemSpec


@dataclass(frozen=True, slots=True)
class GeneratedInput:
    name: str
    input: Given
    size: float
    """From 0 to 100."""


class InputSource(ABC):
    """One way to make a problem's inputs. They need not be valid: `Inputs` checks that."""

    name: str
    """Completes "inputs from ..."."""
    size_skew = 2.5
    """The higher this is, the likelier small sizes are."""
    may_give_hidden = False
    """Whether its inputs may be those of a hidden group's own cases."""

    def __init__(self, problem: ProblemSpec) -> None:
        self.problem, self.kind = problem, input_kind(problem)

    @abstractmethod
    def make(self, rng: Random, size: int, is_struggling: bool = False) -> Given:
        """Make a random input. The caller `is_struggling` if the last few were of no use."""

    def boundaries(self, rng: Random, max_size: int) -> Iterator[GeneratedInput]:
        """Yield the inputs at the edges of what is allowed."""
        return iter(())

    def why_unusable(self, given: Given) -> str | None:
        """Return why something that `make` gave is no input at all."""
        return None

    @property
    def unbounded(self) -> list[str]:
        """The parameters for which limits are assumed, because nothing states them."""
        return []

    @property
    def advice(self) -> str:
        """What the author can do if few of its inputs are valid."""
        return hook_advice(self.problem)

    def notes(self) -> Iterator[str]:
        """Say how its inputs fall short of all that the problem allows."""
        return iter(())

    def close(self) -> None:  # noqa: B027 (most sources hold nothing)
        """End any process that it started."""


class SeededSource(InputSource):
    """The author's own code, which makes an input from a seed and a size."""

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
