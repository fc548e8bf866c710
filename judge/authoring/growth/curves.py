"""Run `judge growth`: time each solution, fit a curve to its times, and write the outputs."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.authoring.generate.inputs import Inputs
from judge.authoring.generate.oracle import LegalCalls
from judge.authoring.growth.fitting import fit
from judge.authoring.growth.measuring import measure
from judge.authoring.growth.outputs import Curve, output_paths, write_outputs
from judge.authoring.growth.sizes import Scale, Sizes
from judge.authoring.inputs.kinds import Given
from judge.authoring.selection import ProblemContext
from judge.model.diagnostic import InputError
from judge.model.verdict import ExitCode, Expectation

_TIMED = (Expectation.ACCEPTED, Expectation.TIME_LIMIT_EXCEEDED)


class Growth:
    """One run of `judge growth`. Iterate over `curves`, then call `write`."""

    def __init__(
        self, context: ProblemContext, inputs: Inputs, names: Sequence[str], out: Path | None
    ) -> None:
        suite = context.suite
        self._trials, self._inputs, self._problem = context.trials, inputs, suite.problem
        timed = [solution for solution in suite.solutions if solution.expectation in _TIMED]
        self._solutions = context.solutions_named(names) or timed
        if not self._solutions:
            help = f"put one in solutions/{suite.problem.id}/, or name one that is expected to fail"
            raise InputError(f"{suite.problem.id} has no solution to time", help=help)
        self._out = out or context.root / "reports" / "growth"
        output_paths(self._out, suite.problem)  # Fails early if the outputs cannot be written.
        self._curves: list[Curve] = []
        self._legal = LegalCalls(context.trials, inputs, suite.reference or self._solutions[0])

    def curves(self, sizes: Sizes) -> Iterator[Curve]:
        if self._inputs.kind.optional_calls:
            sizes.made_legal = self._without_illegal_calls
        for solution in self._solutions:
            timings = measure(self._trials, sizes, solution)
            if not timings.points and not timings.failed_run:
                message = f"none of the inputs from {self._inputs.source.name} is valid"
                help = "write a generate hook whose inputs the constraints and validate accept"
                raise self._problem.error(message, help)
            self._curves.append(Curve(solution.name, timings, fit(timings.points)))
            yield self._curves[-1]

    def write(self, scale: Scale) -> list[Path]:
        has_times = any(curve.timings.points for curve in self._curves)
        return write_outputs(self._out, self._problem, scale, self._curves) if has_times else []

    @property
    def exit_code(self) -> ExitCode:
        untimed = [curve.timings.failed_run for curve in self._curves if not curve.timings.points]
        if any(run and run.result.verdict.is_failure for run in untimed):
            return ExitCode.UNEXPECTED
        return ExitCode.BAD_INPUT if len(untimed) == len(self._curves) else ExitCode.OK

    def _without_illegal_calls(self, inputs: Sequence[Given]) -> list[Given]:
        return [given for given, _ in self._legal.answered(inputs) if given is not None]
