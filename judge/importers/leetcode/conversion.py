"""A statement, its starter code and its examples, as a problem of the workspace."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from judge.importers.constraints.section import Inputs, no_constraints
from judge.importers.leetcode.examples import RawExample
from judge.importers.leetcode.signature import (
    Step,
    class_signatures,
    class_steps,
    function_signature,
    function_step,
    is_of_class,
)
from judge.importers.leetcode.starter import Declaration
from judge.importers.leetcode.statement import Description
from judge.importers.leetcode.type_inference import narrowed, typed, widened, with_answer
from judge.importers.leetcode.wording import TOLERANCE, comparison_of, constraints_of, with_powers
from judge.importers.text.page import section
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


def _id_of(title: str) -> str:
    """Make `Pow(x, n)` into `powx_n`, so that a title gives the same id as its address."""
    plain = unicodedata.normalize("NFKD", title).encode("ascii", "ignore").decode().lower()
    return "_".join(re.findall("[a-z0-9]+", re.sub(r"[^\w\s-]", "", plain)))[:120]


def convert(
    statement: Description,
    declarations: Sequence[Declaration],
    origin: Location,
    tests: Sequence[RawExample] = (),
) -> Converted:
    """Raise InputError if an example does not fit the code.

    A data set's `tests` replace the examples, and one that does not fit is only left out.
    """
    examples = tests or statement.examples
    kind, calls = _called(statement, declarations, examples)
    calls, notes = _fitting(kind, calls, may_drop=bool(tests))
    constraints, unconverted = constraints_of(statement, kind, _inputs(kind, calls, bool(tests)))
    steps = [step for _, own in calls for step in own]
    kind = _like(kind, [narrowed(it, steps, constraints) for it in kind.functions])
    compare, doubts = comparison_of(statement, kind, origin)
    name = kind.class_name or kind.functions[0].name
    problem = ProblemSpec(
        id=_id_of(statement.title) or _id_of(snake_case(name)),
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
    cases = tuple(
        Case(GROUP, str(it.number), *_sides(kind, own), compare, it.explanation)
        for it, own in calls
    )
    return Converted(problem, cases, (*notes, *doubts, *_gaps(statement, origin), *unconverted))


def _called(
    statement: Description, declarations: Sequence[Declaration], examples: Sequence[RawExample]
) -> tuple[Called, _Calls]:
    rules = "\n".join(item.text for item in statement.constraints)
    is_class = is_of_class(examples[0], declarations)
    signatures = [] if is_class else [function_signature(declarations, examples[0])]
    calls = []
    for it in examples:
        with _blaming(it):
            own = class_steps(it) if is_class else [function_step(it, signatures[0].function)]
            calls.append((it, own))
    steps = [step for _, own in calls for step in own]
    signatures = signatures or class_signatures(declarations, steps, statement.story)
    first, *methods = (widened(it, steps, rules) for it in signatures)
    if is_class and not methods:
        raise InputError(f"the examples call no method of {first.name}", examples[0].location)
    if is_class:
        return Interface(tuple(methods), first), calls
    return with_answer(first, steps, statement.story), calls


def _fitting(kind: Called, calls: _Calls, may_drop: bool) -> tuple[_Calls, list[Diagnostic]]:
    functions = {it.name: it for it in kind.functions}
    fitting, errors = [], []
    for example, steps in calls:
        try:
            with _blaming(example, "test" if may_drop else "example"):
                made = [place for place, it in enumerate(steps) if it.function == kind.class_name]
                if kind.constructor and made != [0]:
                    raise InputError(f"it must call {kind.class_name} first, and only then")
                fitting.append((example, [typed(it, functions[it.function]) for it in steps]))
        except InputError as error:
            errors.append(error)
    if errors and not (may_drop and fitting):
        raise errors[0]
    help = "The data set's tests were generated, and some are not valid inputs."
    message = f"{count(len(errors), 'test')} left out, the first because "
    return fitting, [Diagnostic(message + it.message, it.location, help) for it in errors[:1]]


@contextmanager
def _blaming(example: RawExample, noun: str = "example") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        message = f"{noun} {example.number} does not fit the code: {error.message}"
        raise InputError(message, example.location, error.help) from None


def _inputs(kind: Called, calls: _Calls, are_tests: bool) -> Inputs:
    functions = {it.name: it for it in kind.functions}
    inputs = []
    for example, steps in calls:
        name = f"{'test' if are_tests else 'example'} {example.number}"
        inputs += [(name, functions[it.function].by_name(it.args)) for it in steps]
        if kind.constructor:
            inputs.append((name, {CALLS: steps[1:]}))
    return inputs


def _like(kind: Called, functions: Sequence[Function]) -> Called:
    return Interface(tuple(functions[1:]), functions[0]) if kind.constructor else functions[0]


def _sides(kind: Called, steps: Sequence[Step]) -> tuple[object, object]:
    """Return a case's input and its expected answer."""
    if isinstance(kind, Function):
        return steps[0].args, steps[0].output
    return tuple((it.function, it.args) for it in steps), tuple(it.output for it in steps)


def _settings(kind: Called) -> LanguageSettings:
    """On LeetCode, JavaScript gets a number where C++ gets a `long long`."""
    has_long = any(type_.contains(Tag.LONG) for it in kind.functions for type_ in it.types)
    javascript = JavaScriptSettings(LongForm.NUMBER) if has_long else JavaScriptSettings()
    return LanguageSettings(PythonSettings(Prelude.LEETCODE), javascript)


def _markdown(statement: Description) -> str:
    rules = [replace(it, text=with_powers(it.text)) for it in statement.constraints]
    parts = statement.story, section("Constraints", rules), statement.follow_up
    text = "\n\n".join(filter(None, parts))
    return text and f"{text}\n"


def _gaps(statement: Description, origin: Location) -> Iterator[Diagnostic]:
    if shown := next((it for it in statement.examples if it.also_shown), None):
        yield Diagnostic(
            f"only the returned value is checked, and not what is left in {shown.also_shown[0]}",
            shown.location,
            "To check both, write `answer: [return, <parameter>]` in the spec, and a `check` hook.",
        )
    if not statement.constraints:
        yield no_constraints(origin)
