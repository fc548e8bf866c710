"""A statement, as a problem of the workspace."""

import re
from collections.abc import Iterator, Sequence

from judge.importers.bundle import Bundle, spec_path
from judge.importers.topcoder.answers import comparison, free_choice
from judge.importers.topcoder.constraints import convert_constraints
from judge.importers.topcoder.examples import Example
from judge.importers.topcoder.statement import Item, Statement
from judge.languages.naming import snake_case
from judge.model.case import Case
from judge.model.diagnostic import Diagnostic, Location
from judge.model.problem import Problem
from judge.model.text import shorten
from judge.workspace.writing import cases_text, spec_text

_GROUP = "examples"
_BRACE = re.compile(r"""['"][{}]|[{}]['"](?!\w)|\bbraces\b|\bcurly\b""")


def to_bundle(statement: Statement, origin: Location) -> Bundle:
    name = statement.function.class_name or statement.function.name
    constraints, unconverted = convert_constraints(statement)
    problem = Problem(
        id=snake_case(name),
        function=statement.function,
        title=name,
        source=f"TopCoder {statement.contest}".strip(),
        statement=_markdown(statement),
        constraints=constraints,
        limits=statement.limits,
        compare=comparison(statement),
    )
    cases = [
        Case(_GROUP, str(one.number), one.args, one.expected, problem.compare, one.explanation)
        for one in statement.examples
    ]
    files = {spec_path(problem.id): spec_text(problem).encode()}
    if cases:
        files[f"testcases/{problem.id}/{_GROUP}.yaml"] = cases_text(problem, cases).encode()
    return Bundle(problem.id, origin, files, (*_warnings(statement, origin), *unconverted))


def _markdown(statement: Statement) -> str:
    sections = [
        statement.story,
        _section("Notes", statement.notes),
        _section("Constraints", statement.constraints),
    ]
    text = "\n\n".join(filter(None, sections))
    return text and f"{text}\n"


def _section(title: str, items: Sequence[Item]) -> str:
    return "\n".join([f"## {title}\n", *(f"- {item.text}" for item in items)]) if items else ""


def _warnings(statement: Statement, origin: Location) -> Iterator[Diagnostic]:
    if sentence := free_choice(statement):
        yield Diagnostic(
            f"a `check` hook is needed, for several answers may be right: {shorten(sentence, 160)}",
            origin,
            "Until problems/<id>.py defines `check`, only the example's own answer is accepted.",
        )
    numbers = [example.number for example in statement.examples]
    if not numbers:
        yield Diagnostic(
            "the statement has no numbered examples, so the problem has no cases",
            origin,
            "Examples told in prose are not read. Put them in testcases/<id>/examples.yaml.",
        )
    elif missing := sorted(set(range(numbers[-1])) - set(numbers)):
        yield Diagnostic(
            f"the statement has no example {shorten(', '.join(map(str, missing)), 60)}",
            origin,
            "The examples that it has are imported under their own numbers.",
        )
    for example in statement.examples:
        if _holds(example, "\n\t\r"):
            yield Diagnostic(
                f"an escape in example {example.number} was read as a control character",
                origin,
                "TopCoder itself may have read it as the letter alone. Check the case.",
            )
    has_brackets = any(_holds(example, "[]") for example in statement.examples)
    if statement.is_from_gettc and has_brackets and _BRACE.search(_markdown(statement)):
        yield Diagnostic(
            "gettc turns the braces in strings into square brackets, so the examples may be wrong",
            origin,
            "Compare them with the original statement, or import that instead.",
        )
    if not statement.constraints:
        yield Diagnostic(
            "the statement has no Constraints section",
            origin,
            "Add constraints to the spec before you run `judge stress` or `judge generate`.",
        )


def _holds(example: Example, chars: str) -> bool:
    """Whether a string in the example has one of some characters."""
    values = (*example.args, example.expected)
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    return any(char in item for item in items if isinstance(item, str) for char in chars)
