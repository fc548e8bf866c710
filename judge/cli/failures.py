"""How `generate` and `stress` show a generated input on which something failed."""

from collections.abc import Iterator

from judge.authoring.inputs import Given
from judge.authoring.oracle import Oracle
from judge.cli.opened import OpenProblem
from judge.model.problem import Problem
from judge.model.result import Result
from judge.model.text import count, one_line
from judge.report.terminal import coloured, labelled
from judge.workspace.emitting import indented, text_entry, value_entry, word


def reference_failures(opened: OpenProblem, oracle: Oracle, is_hidden: bool) -> Iterator[str]:
    failure = oracle.smallest_failure
    number = count(len(oracle.failures), "generated input")
    yield f"{coloured(failure.result.verdict)} {one_line(oracle.reference.path)} fails on {number}"
    if not is_hidden:
        yield from evidence(opened, "smallest", failure.sample.input, failure.result)
    yield "  Correct the reference, or rule such inputs out with constraints or a validate hook."


def evidence(opened: OpenProblem, label: str, given: Given, result: Result) -> Iterator[str]:
    """Show an input and what became of it, unless that would give a hidden case away."""
    if not opened.is_secret(given):
        yield from labelled(label, input_text(opened.suite.problem, given))
        yield from labelled("message", result.message)


def input_text(problem: Problem, given: Given) -> str:
    """Write an input as a case would hold it."""
    if isinstance(given, str):
        return "\n".join(text_entry("input", given))
    assert problem.function
    pairs = zip(problem.function.params, given, strict=True)
    args = [line for it, arg in pairs for line in value_entry(word(it.name), arg, it.type)]
    return "\n".join(["args:", *indented(args)])
