"""Turn a contest data set's record into a spec and cases."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from judge.importers.contests.rules import APPS, CODECONTESTS, LIVECODEBENCH, RULES, Rules
from judge.importers.contests.tests import RawTest, decoded, tests_in
from judge.importers.datasets.records import Record
from judge.model.diagnostic import InputError, Location, quoted
from judge.model.file_names import check_file_name
from judge.model.kinds import FileIo, Function, Param, Stdio
from judge.model.limits import MB, Limits, room_for_answer
from judge.model.problem import ProblemSpec
from judge.model.settings import LanguageSettings, PythonSettings
from judge.model.suite import Case, with_implied_disk
from judge.model.text import count, format_integer
from judge.model.types import ANY, MAX_DEPTH, Value

_MEMORY = 4096 * MB
_LEAST_MEMORY = 64 * MB
_LONGEST_SECONDS = 3600
_REAL = re.compile(r"[0-9]\.[0-9]")
_INTEGER = re.compile("-?[0-9]{1,100}")
_CONTAINERS = frozenset({list, dict})
_Pair = tuple[Value, Value]


class UnfitRecordError(InputError):
    """The error for a well-formed record whose tests cannot become cases."""


def read_contest(record: Record, name: str | None) -> tuple[ProblemSpec, tuple[Case, ...]]:
    """Return a record's problem and cases, under the rules called `name`. Raise InputError."""
    rules, (tests, function) = _rules_for(record, name), tests_in(record)
    if not tests:
        raise UnfitRecordError("it has no tests", record.location)
    settings, limits = LanguageSettings(rules.python), _limits(record, rules)
    problem = ProblemSpec("problem", settings=settings, limits=limits)
    if function:
        pairs = [_call(test, rules, record.location) for test in tests]
        problem = _as_called(problem, function, pairs, rules, record.location)
    else:
        pairs = [_texts(test, record.location) for test in tests]
        problem = _as_program(problem, pairs, rules, record)
    numbers = Counter[str]()
    cases = []
    for test, (given, expected) in zip(tests, pairs, strict=True):
        cases.append(Case(test.group, str(numbers[test.group]), given, expected, problem.compare))
        numbers[test.group] += 1
    return with_implied_disk(problem, ()), tuple(cases)


def _rules_for(record: Record, name: str | None) -> Rules:
    if name is None:
        if "public_tests" in record.fields:
            return CODECONTESTS
        return APPS if "input_output" in record.fields else LIVECODEBENCH
    if (key := str(name).lower().replace("taco", "apps")) not in RULES:
        raise InputError(f"there are no rules {quoted(str(name))}", help=f"use {', '.join(RULES)}")
    return RULES[key]


def _limits(record: Record, rules: Rules) -> Limits:
    seconds, memory = rules.seconds, _MEMORY
    if rules.takes_record_limits:
        stated = record.fields.get("time_limit") or {}
        parts = stated if type(stated) is dict else {"seconds": stated}
        own = _amount(parts, "seconds", record) + _amount(parts, "nanos", record) / 1e9
        seconds = min(max(own, 0.001), _LONGEST_SECONDS) if own else seconds
        size = int(_amount(record.fields, "memory_limit_bytes", record))
        memory = min(max(size, _LEAST_MEMORY), _MEMORY) if size else memory
    return Limits(seconds, memory)


def _amount(fields: Any, key: str, record: Record) -> float:
    """Return one of a record's limits, or 0 if it has none. JSON may hold a long one as text."""
    try:
        if 0 <= (amount := float(fields.get(key) or 0)) < 2**64:
            return amount
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"a limit's {quoted(key)} must be a number from 0", record.location)


def _texts(test: RawTest, place: Location) -> _Pair:
    def text(part: Any, stream: str) -> str:
        part = part.get(stream) if type(part) is dict else part
        lines = part if type(part) is list else [part]
        if not all(type(line) in (str, int, float) for line in lines):
            raise InputError(f"{test.place} must be text or lines, as no function is named", place)
        return "\n".join(format_integer(line) if type(line) is int else str(line) for line in lines)

    return text(test.given, "stdin"), text(test.expected, "stdout")


def _as_program(
    problem: ProblemSpec, pairs: Sequence[_Pair], rules: Rules, record: Record
) -> ProblemSpec:
    has_reals = any("." in answer and _REAL.search(answer) for _, answer in pairs)
    longest = max(len(answer) for _, answer in pairs)
    output_limit = max(problem.limits.output, room_for_answer(longest))
    reads, writes = _file_name(record, "input_file"), _file_name(record, "output_file")
    return replace(
        problem,
        kind=Stdio() if reads == writes else FileIo(reads, writes, is_optional=True),
        compare=rules.real_output if has_reals else rules.output,
        limits=replace(problem.limits, output=output_limit),
    )


def _file_name(record: Record, key: str) -> str:
    """Return the file that CodeContests names in place of a stream, or ""."""
    if name := str(record.fields.get(key) or ""):
        try:
            check_file_name(name, (), key, None)
        except InputError as error:
            raise InputError(error.message, record.location) from None
    return name


def _call(test: RawTest, rules: Rules, place: Location) -> _Pair:
    """Return a test's arguments and answer. Given as text, it has a JSON value on each line."""
    args, answer = test.given, test.expected
    if type(args) is str:
        lines = filter(str.strip, args.split("\n"))
        args = [decoded(line, f"the input of {test.place}", place) for line in lines]
        if type(answer) is str:
            answer = decoded(answer, f"the output of {test.place}", place)
    elif type(args) is not list:
        raise InputError(f"the input of {test.place} must be a list of arguments", place)
    if _is_too_deep([*args, answer]):
        raise UnfitRecordError(f"{test.place} nests more than {MAX_DEPTH} deep", place)
    if rules.has_integer_keys:
        args = [*map(_with_integer_keys, args[:1]), *args[1:]]
        is_wrapped = type(answer) is list and len(answer) == 1
        answer = [_with_integer_keys(answer[0])] if is_wrapped else _with_integer_keys(answer)
    return tuple(args), answer


def _is_too_deep(values: list[Value]) -> bool:
    for _ in range(MAX_DEPTH + 1):
        if _CONTAINERS.isdisjoint(map(type, values)):
            return False
        lists = (value for value in values if type(value) is list)
        dicts = (value.values() for value in values if type(value) is dict)
        values = list(chain(*lists, *dicts))
    return True


def _with_integer_keys(value: Value) -> Value:
    if type(value) is not dict or not all(map(_INTEGER.fullmatch, value)):
        return value
    return {int(key): item for key, item in value.items()}


def _as_called(
    problem: ProblemSpec, name: Any, pairs: Sequence[_Pair], rules: Rules, place: Location
) -> ProblemSpec:
    if type(name) is not str or not name.isidentifier():
        raise InputError(f"{quoted(str(name))} cannot be the name of a function", place)
    fewest, *more = sorted({len(args) for args, _ in pairs})
    if more:
        message = f"its tests pass from {fewest} to {count(more[-1], 'argument')}"
        raise UnfitRecordError(f"{message}, and every case must pass the same number", place)
    params = tuple(Param(f"arg{number}", ANY) for number in range(1, fewest + 1))
    answers = (answer for _, answer in pairs)
    is_wrapped = rules.may_wrap_answers and all(
        type(answer) is list and len(answer) == 1 for answer in answers
    )
    compare = replace(rules.answer, unwrap=is_wrapped)
    settings = LanguageSettings(PythonSettings(rules.python.prelude))
    return replace(problem, kind=Function(name, params, ANY), compare=compare, settings=settings)
