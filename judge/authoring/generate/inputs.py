"""Choose where a problem's generated inputs come from, and keep the valid, distinct ones."""

from collections.abc import Collection, Iterator, Sequence
from itertools import count as counting
from random import Random
from typing import Self

from judge.authoring.generate.assumptions import Assumptions
from judge.authoring.generate.from_examples import ExampleSource, edit_chains, editable
from judge.authoring.generate.from_programs import GeneratorSource
from judge.authoring.generate.from_spec import SpecSource
from judge.authoring.generate.recipes import ROOM
from judge.authoring.generate.source import GeneratedInput, HookSource, InputSource, hook_advice
from judge.authoring.inputs.containers import bulk, input_hash, scalars
from judge.authoring.inputs.domains import Anything, Domain, by_parameter, call_in, cells, holds
from judge.authoring.inputs.from_constraints import ASSUMED_LENGTH
from judge.authoring.inputs.kinds import Given, domains_of, input_kind
from judge.authoring.programs import generator_runs, no_generators_error
from judge.authoring.saving import GENERATED, REGRESSIONS
from judge.authoring.validation import Validation
from judge.engine.pool import WorkerPool
from judge.model.kinds import Args
from judge.model.suite import Suite
from judge.model.text import count, shorten
from judge.model.types import Value

_MOST_WASTED_ATTEMPTS = 3000
"""Give up after this many attempts in a row bring no new input. A large one counts as several."""
_MOST_CELLS = 25 * ROOM


class Inputs:
    """Makes a problem's valid inputs. Raises InputError if there is no way to make any."""

    def __init__(
        self, pool: WorkerPool, suite: Suite, max_size: int = 100, group: str | None = None
    ) -> None:
        """If `group` is given, the inputs come from that group's generators."""
        self._pool = pool
        self.problem = problem = suite.problem
        self.kind = input_kind(problem)
        self.max_size = max_size
        """The largest size to generate, up to 100. It may be lowered while `samples` is running."""
        # Cases that the judge wrote are left out, so that a seed always gives the same inputs.
        self._examples = [
            case.input
            for case in suite.cases
            if not case.hidden and case.group not in (GENERATED, REGRESSIONS)
        ]
        runs = list(generator_runs(problem, group))
        if group is not None and not runs:
            raise no_generators_error(problem, group)
        # The last group is tried first, as subtasks usually widen.
        self._groups = list(dict.fromkeys(run.group for run in reversed(runs))) or [GENERATED]
        self._validation = Validation(pool, problem)
        self.domains = self.domains_assuming(ASSUMED_LENGTH)
        self.source: InputSource
        if runs and (group is not None or not problem.has_hook("generate")):
            self.source = GeneratorSource(pool, problem, runs)
        elif problem.has_hook("generate"):
            self.source = HookSource(problem)
        else:
            self.source = self._builtin_source()
        self._accepted = self._rejected = 0
        self._last_reason = ""
        self._seen: set[bytes] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._validation.close()
        self.source.close()

    def domains_assuming(self, length: int) -> dict[str, Domain]:
        used: dict[str, set[str]] = {}
        for given in self._examples:
            for name, arg in self.kind.named_args(given):
                texts = (item for item in scalars(arg) if isinstance(item, str))
                used.setdefault(name, set()).update(*texts)
        alphabets = {name: "".join(sorted(chars)) for name, chars in used.items()}
        return domains_of(self.problem, alphabets, length)

    def why_invalid(self, given: Given) -> str | None:
        """Return why an input is not valid, or None if it is."""
        reason = self.kind.why_invalid(given, self.problem.constraints)
        return reason or self.source.why_unusable(given) or self._why_rejected(given)

    def is_unseen(self, given: Given) -> bool:
        """Whether the current `samples` has not yet seen an input. Marks it as seen."""
        is_unseen = (digest := input_hash(given)) not in self._seen
        self._seen.add(digest)
        return is_unseen

    def samples(
        self, seed: int, known: Collection[bytes] = (), dense_share: float = 0
    ) -> Iterator[GeneratedInput]:
        """Yield distinct valid inputs whose hashes are not in `known`, boundary inputs first.

        About `dense_share` of the random ones are dense: made of a few neighbouring values.
        Stop when no more can be found. Raise InputError if no input was valid.
        """
        self._seen = set(known)
        rng = Random(f"inputs {seed}")
        wasted = 0.0
        numbers = counting(1)

        def is_new(given: Given) -> bool:
            nonlocal wasted
            self._pool.call_watcher()
            wasted += 1 + bulk(given) / 1000
            if not self.is_unseen(given):
                wasted += self.source.repeat_cost
                return False
            if (reason := self.why_invalid(given)) is not None:
                self._rejected, self._last_reason = self._rejected + 1, reason
                return False
            self._accepted, wasted = self._accepted + 1, 0
            return True

        boundaries = self.source.boundaries(rng, self.max_size)
        yield from (sample for sample in boundaries if is_new(sample.input))
        while wasted < _MOST_WASTED_ATTEMPTS:
            given, size = self._random(rng, dense_share, is_struggling=wasted > 20)
            if is_new(given):
                yield GeneratedInput(f"random_{next(numbers)}", given, size)
        if self._rejected and not self._accepted:
            raise self.problem.error(
                f"none of {count(self._rejected, 'input')} from {self.source.name} is valid;"
                f" of the last: {shorten(self._last_reason, 200)}",
                self.source.advice or "correct the code that makes or validates them",
            )

    def edited(self, seed: int, constants: Sequence[Value] = ()) -> Iterator[GeneratedInput]:
        """Yield valid inputs that `samples` has not seen, made by editing the visible cases.

        Some edits put in one of `constants`, where a parameter may hold it.
        There are none unless inputs are made from the spec, which says which edits are valid.
        They end if `max_size` is lowered, since edits do not keep to a size.
        """
        if not isinstance(self.source, SpecSource):
            return

        size, examples = self.max_size, editable(map(self.kind.as_args, self._examples))
        assumptions = Assumptions(self.domains.values(), examples)

        def is_new(args: Args) -> bool:
            self._pool.call_watcher()
            given = self.kind.from_args(args)
            is_valid = self.is_unseen(given) and self.why_invalid(given) is None
            return is_valid and assumptions.hold_for(args)

        edits = edit_chains(examples, constants, Random(f"edits {seed}"), is_new)
        for number, args in enumerate(edits, 1):
            if self.max_size < size:
                return
            yield GeneratedInput(f"edited_{number}", self.kind.from_args(args), size)

    def notes(self) -> Iterator[str]:
        """Yield notes for the user on how the generated inputs fail to cover the problem."""
        yield from self.source.notes()
        if self._rejected > 4 * self._accepted:
            tried = count(self._rejected + self._accepted, "input")
            note = f"only {self._accepted:,} of {tried} from {self.source.name} were valid"
            yield "; ".join(filter(None, (note, self.source.advice)))

    def _why_rejected(self, given: Given) -> str | None:
        rejection = self._validation.rejection(given, self._groups)
        return rejection.reason if rejection else None

    def _builtin_source(self) -> InputSource:
        """Choose a source for a problem whose author wrote no code that makes inputs."""
        problem, advice = self.problem, hook_advice(self.problem)
        if not self.kind.is_described:
            raise problem.error(
                "a stdin/stdout problem needs a generate hook, or generators",
                f"{advice}, or list programs under 'generate' in a group",
            )
        for name, domain in by_parameter(self.domains).items():
            if holds(domain, Anything) and not call_in(domain):
                if self._examples:
                    return ExampleSource(problem, self.domains, self._examples)
                message = f"{name} is of type any, and there is no visible case to start from"
                raise problem.error(message, f"add a case, or {advice}")
            if cells(domain, 0) > _MOST_CELLS:
                message = f"even the smallest {name} has more than {_MOST_CELLS:,} elements"
                raise problem.error(message, advice)
        return SpecSource(
            problem, self.domains, self._examples, lambda given: not self._why_rejected(given)
        )

    def _random(self, rng: Random, dense_share: float, is_struggling: bool) -> tuple[Given, int]:
        # Most bugs show on small inputs, which are also the quickest and the most often valid.
        skew = InputSource.size_skew if is_struggling else self.source.size_skew
        size = min(self.max_size, 1 + int(1.05 * self.max_size * rng.random() ** skew))
        if dense_share and rng.random() < dense_share:
            return self.source.make_dense(rng, size), size
        return self.source.make(rng, size, is_struggling), size
