"""Choose the cases that `judge generate` writes, and check that the reference passes them."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace

from judge.authoring.generate.inputs import Inputs
from judge.authoring.generate.oracle import Oracle
from judge.authoring.inputs.containers import bulk, input_hash
from judge.authoring.saving import write_generated
from judge.authoring.selection import ProblemContext, reference_of
from judge.authoring.trial_runner import TrialRunner, raise_judge_error
from judge.model.result import Result
from judge.model.suite import Case, Solution
from judge.model.text import one_line
from judge.model.verdict import ExitCode, Verdict


@dataclass(frozen=True, slots=True)
class Generation:
    """The outcome of generating a problem's `generated.yaml`."""

    oracle: Oracle
    source: str
    """The name of the source that the inputs came from, such as "the spec"."""
    cases: Sequence[Case]
    self_failure: tuple[Case, Result] | None = None
    """A case on which the reference fails its own answer. If there is one, nothing is written."""
    written: str = ""

    @property
    def exit_code(self) -> ExitCode:
        has_failed = self.oracle.has_failed if self.written else self.cases or self.oracle.failures
        return ExitCode.UNEXPECTED if has_failed else ExitCode.OK


def generate_cases(context: ProblemContext, total: int, seed: int, max_size: int) -> Generation:
    suite = context.suite
    with Inputs(context.pool, suite, max_size) as inputs:
        oracle = Oracle(context.trials, inputs, reference_of(suite))
        # Hidden inputs are not avoided, because their absence would reveal them.
        known = {input_hash(case.input) for case in suite.cases if not case.hidden}
        rounds = oracle.rounds(inputs.samples(seed, known), total)
        cases = _in_order([case for pairs in rounds for _, case in pairs])
    failure = _self_failure(context.trials, oracle.reference, cases)
    if failure or not cases:
        return Generation(oracle, inputs.source.name, cases, failure)
    words = ["judge", "generate", suite.problem.id, "--count", total, "--seed", seed]
    words += ["--max-size", max_size] if max_size < 100 else []
    command = one_line(shlex.join(map(str, words)))
    name = write_generated(context.root, suite.problem, cases, command)
    return Generation(oracle, inputs.source.name, cases, written=name)


def _self_failure(
    trials: TrialRunner, reference: Solution, cases: Sequence[Case]
) -> tuple[Case, Result] | None:
    """Judge the reference on its own answers: it may vary, or a checker may reject them."""
    (results,) = trials.judge([reference], cases)
    for case, result in zip(cases, results, strict=True):
        raise_judge_error(result)
        if result.verdict is Verdict.WA:
            return case, result
    return None


def _in_order(cases: list[Case]) -> list[Case]:
    """Put the boundary cases first, then the random ones, renumbered from the smallest."""
    named = [case for case in cases if not case.name.startswith("random_")]
    others = [case for case in cases if case.name.startswith("random_")]
    others.sort(key=lambda case: bulk(case.input))
    return named + [replace(case, name=f"random_{n}") for n, case in enumerate(others, 1)]
