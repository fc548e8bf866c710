"""Show a generated input on which a solution failed."""

from collections.abc import Iterator

from judge.authoring.generate.oracle import Oracle
from judge.authoring.inputs.kinds import Given
from judge.authoring.selection import ProblemContext
from judge.model.problem import ProblemSpec
from judge.model.result import Result
from judge.model.text import count, one_line
from judge.report.console.terminal import coloured, labelled
from judge.workspace.kinds.registry import format_of


def reference_failures(context: ProblemContext, oracle: Oracle, is_hidden: bool) -> Iterator[str]:
    failure = oracle.smallest_failure
    number = count(len(oracle.failures), "generated input")
    yield f"{coloured(failure.result.verdict)} {one_line(oracle.reference.path)} fails on {number}"
    if not is_hidden:
        yield from failed_input(context, "smallest", failure.sample.input, failure.result)
    yield "  Correct the reference, or rule such inputs out with constraints or a validate hook."


def failed_input(
    context: ProblemContext, label: str, given: Given, result: Result
) -> Iterator[str]:
    """Yield lines that show an input and its failure message, unless the input is hidden."""
    if not context.is_hidden(given):
        yield from labelled(label, input_text(context.suite.problem, given))
        yield from labelled("message", result.message)


def input_text(problem: ProblemSpec, given: Given) -> str:
    return "\n".join(format_of(problem.kind).input_lines(given))
