"""A statement, as a problem of the workspace."""

import re
from collections.abc import Iterator, Sequence

from judge.importers.bundle import Bundle, spec_path
from judge.importers.topcoder.constraints import convert_constraints
from judge.importers.topcoder.statement import Item, Statement
from judge.importers.topcoder.statement.examples import Example
from judge.languages.naming import snake_case
from judge.model.diagnostic import Diagnostic, Location
from judge.model.problem import DEFAULT_TOLERANCE, Comparison, ProblemSpec
from judge.model.suite import Case
from judge.model.text import shorten
from judge.model.types import DOUBLE
from judge.workspace.cases.text import cases_text
from judge.workspace.spec.write import spec_text

_GROUP = "examples"
_BRACE = re.compile(r"""['"][{}]|[{}]['"](?!\w)|\bbraces\b|\bcurly\b""")

_FREE_CHOICE = re.compile(
    r"\b(?:return|output)s? (?:\w+ and return )?(?:any|an arbitrary)\b"
    r"(?! (?:leading|trailing|extra))"
    r"|\b(?:describ\w+|choose) any (?:one|valid|such)\b[^.]*\b(?:solution|optimal|return)"
    r"|\b(?:may|can) (?:return|output) (?:either|whichever)\b"
    r"|\bany\b[^.]{0,80}\b(?:will|would|shall|may|can|is|are) (?:also )?(?:be )?"
    r"(?:accepted|returned|considered correct)"
    r"|\breturn\b[^.]{0,100}\bin (?:any|arbitrary) order"
    r"|\b(?:answers?|solutions?|outputs?|return values?)\b[^.]{0,60}\b(?:also be|be also) accepted",
    re.IGNORECASE,
)
_ROUNDING = re.compile(r"\b(?:absolute|relative)\b", re.IGNORECASE)
_NEGATION = re.compile(r"\b(?:not|never|cannot|n't) (?:\w+ )?$")
_ERROR = re.compile(r"(?:\b1(?:\.0)?[eE]|\b10 ?\^ ?[({]?)-0?([1-9][0-9]?)\b|\b0\.(0*1)\b")


def to_bundle(statement: Statement, origin: Location) -> Bundle:
    name = statement.function.class_name or statement.function.name
    constraints, unconverted = convert_constraints(statement)
    problem = ProblemSpec(
        id=snake_case(name),
        kind=statement.function,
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
    is_mentioned = any(
        _is_about_rounding(statement, it) and "error" in it for it in _sentences(statement)
    )
    if is_mentioned and len(_allowed_errors(statement)) != 1:
        yield Diagnostic(
            f"the error that the statement allows is not clear, so it is {DEFAULT_TOLERANCE:g}",
            origin,
            "Set compare.tolerance in the spec if it should be another.",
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


def free_choice(statement: Statement) -> str:
    """Return the sentence which says that several answers are right, if there is one."""
    explanations = [example.explanation for example in statement.examples]
    for sentence in _sentences(statement, *explanations):
        found = _FREE_CHOICE.search(sentence)
        is_hedged = found and _NEGATION.search(sentence[: found.start()])
        if found and not is_hedged and not _is_about_rounding(statement, sentence):
            return sentence
    return ""


def comparison(statement: Statement) -> Comparison:
    """Use the error that the statement allows, where it names just one."""
    errors = _allowed_errors(statement)
    if len(errors) != 1 or errors == {DEFAULT_TOLERANCE}:
        return Comparison()
    return Comparison(tolerance=errors.pop())


def _allowed_errors(statement: Statement) -> set[float]:
    return {
        float(f"1e-{found[1]}" if found[1] else f"0.{found[2]}")
        for sentence in _sentences(statement)
        if _is_about_rounding(statement, sentence)
        for found in _ERROR.finditer(sentence)
    }


def _is_about_rounding(statement: Statement, sentence: str) -> bool:
    return statement.function.returns.innermost == DOUBLE and bool(_ROUNDING.search(sentence))


def _sentences(statement: Statement, *more: str) -> Iterator[str]:
    for text in (statement.story, *(note.text for note in statement.notes), *more):
        yield from re.split(r"(?<=[.!?]) ", " ".join(text.split()))
