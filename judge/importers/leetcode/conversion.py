"""Convert a LeetCode statement, its starter code and its examples into a spec and cases."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from judge.importers.constraints.section import Inputs, no_constraints
from judge.importers.leetcode import signature
from judge.importers.leetcode.chinese import HAN
from judge.importers.leetcode.examples import RawExample
from judge.importers.leetcode.signature import Step
from judge.importers.leetcode.starter import Declaration
from judge.importers.leetcode.statement import Description
from judge.importers.leetcode.type_inference import narrowed, typed, widened, with_answer
from judge.importers.leetcode.wording import TOLERANCE, comparison_of, constraints_of, with_powers
from judge.importers.text.page import markdown, section
from judge.languages.naming import snake_case
from judge.model.diagnostic import Diagnostic, InputError, Location
from judge.model.kinds import CALLS, Called, Function, Interface
from judge.model.problem import ProblemSpec
from judge.model.settings import (
    JavaScriptSettings,
    LanguageSettings,
    LongForm,
    Prelude,
    PythonSettings,
)
from judge.model.suite import Case
from judge.model.text import count
from judge.model.types import Tag

GROUP = "examples"

_Calls = list[tuple[RawExample, list[Step]]]


@dataclass(frozen=True, slots=True)
class Converted:
    problem: ProblemSpec
    cases: tuple[Case, ...]
    notes: tuple[Diagnostic, ...]


def _problem_id(statement: Description, name: str) -> str:
    """Return the id for a problem whose function or class is called `name`."""
    if HAN.search(statement.title):
        # Little of such a title is ASCII, and a problem's sequels share its function's name.
        return _id_of(f"{snake_case(name)} {statement.number}")
    return _id_of(statement.title) or _id_of(snake_case(name))


def _id_of(title: str) -> str:
    """Turn a title into the id that its URL slug gives: `Pow(x, n)` becomes `powx_n`."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return "_".join(re.findall("[a-z0-9]+", re.sub(r"[^\w\s-]", "", plain)))[:120]


def convert(
    statement: Description,
    declarations: Sequence[Declaration],
    origin: Location,
    tests: Sequence[RawExample] = (),
) -> Converted:
    """Build a spec and its cases. Raise InputError if an example does not fit the code.

    A data set's `tests` replace the examples; a test that does not fit is dropped with a note.
    """
    examples = tests or statement.examples
    kind, calls = _kind_and_calls(statement, declarations, examples)
    calls, notes = _typed_calls(kind, calls, may_drop=bool(tests))
    constraints, unconverted = constraints_of(statement, kind, _inputs(kind, calls, bool(tests)))
    steps = [step for _, call_steps in calls for step in call_steps]
    first, *methods = (narrowed(function, steps, constraints) for function in kind.functions)
    kind = Interface(tuple(methods), first) if kind.constructor else first
    compare, doubts = comparison_of(statement, kind, origin)
    name = kind.class_name or kind.functions[0].name
    problem = ProblemSpec(
        id=_problem_id(statement, name),
        kind=kind,
        title=statement.title or name,
        source=f"LeetCode {statement.number}".strip(),
        statement=_markdown(statement),
        constraints=constraints,
        compare=compare,
        settings=_settings(kind),
    )
    if compare.tolerance and compare.tolerance < TOLERANCE:
        compare = replace(compare, tolerance=TOLERANCE)
    cases = []
    for example, call_steps in calls:
        given, answer = _input_and_answer(kind, call_steps)
        cases.append(Case(GROUP, str(example.number), given, answer, compare, example.explanation))
    notes += (*doubts, *_gap_notes(statement, origin), *unconverted)
    return Converted(problem, tuple(cases), tuple(notes))


def _kind_and_calls(
    statement: Description, declarations: Sequence[Declaration], examples: Sequence[RawExample]
) -> tuple[Called, _Calls]:
    rules = "\n".join(item.text for item in statement.constraints)
    is_class = signature.is_of_class(examples[0], declarations)
    signatures = [] if is_class else [signature.function_signature(declarations, examples[0])]
    calls = []
    for example in examples:
        with _naming_in_errors(example):
            if is_class:
                calls.append((example, signature.class_steps(example)))
            else:
                calls.append((example, [signature.function_step(example, signatures[0].function)]))
    steps = [step for _, example_steps in calls for step in example_steps]
    signatures = signatures or signature.class_signatures(declarations, steps, statement.story)
    first, *methods = (widened(declared, steps, rules) for declared in signatures)
    if is_class and not methods:
        raise InputError(f"the examples call no method of {first.name}", examples[0].location)
    if is_class:
        return Interface(tuple(methods), first), calls
    return with_answer(first, steps, statement.story), calls


def _typed_calls(kind: Called, calls: _Calls, may_drop: bool) -> tuple[_Calls, list[Diagnostic]]:
    by_name = {function.name: function for function in kind.functions}
    fitting, errors = [], []
    for example, steps in calls:
        try:
            with _naming_in_errors(example, "test" if may_drop else "example"):
                made = [at for at, step in enumerate(steps) if step.function == kind.class_name]
                if kind.constructor and made != [0]:
                    raise InputError(f"it must call {kind.class_name} first, and only then")
                fitting.append((example, [typed(step, by_name[step.function]) for step in steps]))
        except InputError as error:
            errors.append(error)
    if errors and not (may_drop and fitting):
        raise errors[0]
    help = "The data set's tests were generated, and some are not valid inputs."
    message = f"{count(len(errors), 'test')} left out, the first because "
    notes = [Diagnostic(message + first.message, first.location, help) for first in errors[:1]]
    return fitting, notes


@contextmanager
def _naming_in_errors(example: RawExample, noun: str = "example") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        message = f"{noun} {example.number} does not fit the code: {error.message}"
        raise InputError(message, example.location, error.help) from None


def _inputs(kind: Called, calls: _Calls, are_tests: bool) -> Inputs:
    functions = {function.name: function for function in kind.functions}
    inputs = []
    for example, steps in calls:
        name = f"{'test' if are_tests else 'example'} {example.number}"
        inputs += [(name, functions[step.function].by_name(step.args)) for step in steps]
        if kind.constructor:
            inputs.append((name, {CALLS: steps[1:]}))
    return inputs


def _input_and_answer(kind: Called, steps: Sequence[Step]) -> tuple[object, object]:
    if isinstance(kind, Function):
        return steps[0].args, steps[0].output
    return tuple((step.function, step.args) for step in steps), tuple(step.output for step in steps)


def _settings(kind: Called) -> LanguageSettings:
    """Return settings that mimic LeetCode: Python's prelude, and `long` as a JS number."""
    types = (type_ for function in kind.functions for type_ in function.types)
    has_long = any(type_.contains(Tag.LONG) for type_ in types)
    javascript = JavaScriptSettings(LongForm.NUMBER) if has_long else JavaScriptSettings()
    return LanguageSettings(PythonSettings(Prelude.LEETCODE), javascript)


def _markdown(statement: Description) -> str:
    rules = [replace(rule, text=with_powers(rule.text)) for rule in statement.constraints]
    return markdown(statement.story, section("Constraints", rules), statement.follow_up)


def _gap_notes(statement: Description, origin: Location) -> Iterator[Diagnostic]:
    if shown := next((example for example in statement.examples if example.also_shown), None):
        yield Diagnostic(
            f"only the returned value is checked, and not what is left in {shown.also_shown[0]}",
            shown.location,
            "To check both, write `answer: [return, <parameter>]` in the spec, and a `check` hook.",
        )
    if not statement.constraints:
        yield no_constraints(origin)
