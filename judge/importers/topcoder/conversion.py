"""Convert a parsed TopCoder statement into a bundle: a spec, cases and warnings."""

import re
from collections.abc import Iterator, Mapping

from judge.importers.bundle import Bundle, spec_path
from judge.importers.constraints.section import convert_constraints, no_constraints
from judge.importers.constraints.subjects import Scope
from judge.importers.text.page import markdown, section
from judge.importers.text.statement_wording import errors_in, hook_note, offers_choice, sentences_of
from judge.importers.topcoder.examples import Example
from judge.importers.topcoder.statement import Statement
from judge.languages.naming import snake_case
from judge.model.constraints import Constraint
from judge.model.diagnostic import Diagnostic, Location
from judge.model.problem import DEFAULT_TOLERANCE, Comparison, ProblemSpec
from judge.model.suite import Case
from judge.model.text import shorten
from judge.model.types import DOUBLE
from judge.workspace.cases.text import cases_text
from judge.workspace.spec.write import spec_text

_GROUP = "examples"
_BRACE = re.compile(r"""['"][{}]|[{}]['"](?!\w)|\bbraces\b|\bcurly\b""")
_ROUNDING = re.compile(r"\b(?:absolute|relative)\b", re.IGNORECASE)


def to_bundle(statement: Statement, origin: Location) -> Bundle:
    name = statement.function.class_name or statement.function.name
    constraints, unconverted = constraints_of(statement)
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
        Case(_GROUP, str(case.number), case.args, case.expected, problem.compare, case.explanation)
        for case in statement.examples
    ]
    files = {spec_path(problem.id): spec_text(problem).encode()}
    if cases:
        files[f"testcases/{problem.id}/{_GROUP}.yaml"] = cases_text(problem, cases).encode()
    return Bundle(problem.id, origin, files, (*_warnings(statement, origin), *unconverted))


def constraints_of(statement: Statement) -> tuple[Mapping[str, Constraint], list[Diagnostic]]:
    function = statement.function
    inputs = [(f"example {ex.number}", function.by_name(ex.args)) for ex in statement.examples]
    scope = Scope({param.name: param.type for param in function.params})
    return convert_constraints(statement.constraints, scope, inputs)


def _markdown(statement: Statement) -> str:
    notes = section("Notes", statement.notes)
    return markdown(statement.story, notes, section("Constraints", statement.constraints))


def _warnings(statement: Statement, origin: Location) -> Iterator[Diagnostic]:
    if sentence := free_choice(statement):
        yield hook_note(sentence, origin)
    is_mentioned = any("error" in sentence for sentence in _rounding_sentences(statement))
    if is_mentioned and len(errors_in(_rounding_sentences(statement))) != 1:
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
        if _has_any_char(example, "\n\t\r"):
            yield Diagnostic(
                f"an escape in example {example.number} was read as a control character",
                origin,
                "TopCoder itself may have read it as the letter alone. Check the case.",
            )
    has_brackets = any(_has_any_char(example, "[]") for example in statement.examples)
    if statement.is_from_gettc and has_brackets and _BRACE.search(_markdown(statement)):
        yield Diagnostic(
            "gettc turns the braces in strings into square brackets, so the examples may be wrong",
            origin,
            "Compare them with the original statement, or import that instead.",
        )
    if not statement.constraints:
        yield no_constraints(origin)


def _has_any_char(example: Example, chars: str) -> bool:
    """Whether any string in the example contains any of `chars`."""
    values = (*example.args, example.expected)
    items = [item for value in values for item in (value if isinstance(value, list) else [value])]
    return any(char in item for item in items if isinstance(item, str) for char in chars)


def free_choice(statement: Statement) -> str:
    """Return the sentence that says several answers are right, or "" if there is none."""
    explanations = [example.explanation for example in statement.examples]
    for sentence in _sentences(statement, *explanations):
        if offers_choice(sentence) and not _is_about_rounding(statement, sentence):
            return sentence
    return ""


def comparison(statement: Statement) -> Comparison:
    """Return the comparison: the stated tolerance if there is exactly one, else the default."""
    errors = errors_in(_rounding_sentences(statement))
    if len(errors) != 1 or errors == {DEFAULT_TOLERANCE}:
        return Comparison()
    return Comparison(tolerance=errors.pop())


def _rounding_sentences(statement: Statement) -> Iterator[str]:
    return (text for text in _sentences(statement) if _is_about_rounding(statement, text))


def _is_about_rounding(statement: Statement, sentence: str) -> bool:
    return statement.function.returns.innermost == DOUBLE and bool(_ROUNDING.search(sentence))


def _sentences(statement: Statement, *more: str) -> Iterator[str]:
    return sentences_of((statement.story, *(note.text for note in statement.notes), *more))
