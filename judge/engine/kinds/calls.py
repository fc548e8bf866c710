"""Judge problems whose solutions are called through a driver, such as function problems."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeAlias, TypeVar

from judge.comparators.values import compare_answer
from judge.engine.build.builder import Build
from judge.engine.kinds.runner import Runner
from judge.engine.programs.checker import CheckerTexts
from judge.engine.results import make_result
from judge.engine.ruling import ACCEPTED, FORGED, Ruling, classify
from judge.engine.stored_answers import StoredAnswer
from judge.files.reading import case_bytes
from judge.languages.answer import Raised
from judge.languages.catalogue import language_named
from judge.languages.language import CallsFunctions
from judge.languages.python.encoding import hash_of
from judge.languages.reply import Failure, Reply, cut_answers, decode
from judge.model.conformance import MisfitError, conform, conform_exactly
from judge.model.kinds import RETURN, STDOUT, Called, Function, Hashed, Raises
from judge.model.long_list import loaded, tuple_of, type_of
from judge.model.packing import unpacked
from judge.model.quick_dataclass import quick_replace
from judge.model.result import CELL_LIMIT, Result
from judge.model.suite import Absent, Case
from judge.model.text import KEEP_BYTES, excerpt, render, shorten
from judge.model.types import ANY, STRING, VOID, Opaque, Tag, Type, Value
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution, Job, StartFailure, Stop

_Called = TypeVar("_Called", bound=Called)
_Conform: TypeAlias = Callable[[Value, Type], Value]
_PRINTED_INSTEAD = "it printed something and returned nothing: return the answer instead"
_LONG_INTEGER = re.compile(rb"(?<![.0-9])[0-9]{16}")
_UNDEFINED = Opaque("undefined")
"""What a JavaScript function gives if it has no `return`."""


class _WrongCallError(Exception):
    """A call raised or returned something that it should not have."""

    def __init__(self, verdict: Verdict, message: str) -> None:
        self.verdict, self.message = verdict, message


class CallRunner(Runner[_Called]):
    """The base runner for function problems (one call per case) and interfaces (several)."""

    @abstractmethod
    def names(self, case: Case) -> Sequence[str]:
        """Return the name of each call's function."""

    @abstractmethod
    def expectations(self, case: Case) -> Sequence[Value]:
        """Return each call's expected answer."""

    @abstractmethod
    def ruling_on_all(self, case: Case, answers: list[Value]) -> Ruling:
        """Return an AC ruling that holds `answers`, for a case in which no call failed."""

    def ruling_on_call(
        self, case: Case, answers: list[Value], ruling: Ruling, reply: Reply | None
    ) -> Ruling:
        """Add context to the ruling on a failed call. `answers` are those of the earlier calls."""
        return ruling

    @cached_property
    def functions(self) -> dict[str, Function]:
        return {function.name: function for function in self.kind.functions}

    @cached_property
    def wants_stdout(self) -> bool:  # type: ignore[override]
        return any(STDOUT in function.answer for function in self.kind.functions)

    @cached_property
    def _language(self) -> CallsFunctions:
        language = language_named(self.batch.solution.language)
        assert isinstance(language, CallsFunctions), "the workspace refuses other languages"
        return language

    def build(self) -> Build:
        solution, problem = self.batch.solution, self.batch.problem
        return self.tools.builder.function(
            solution.language, solution.source, self.kind, problem.limits, problem.settings
        )

    def job(self, case: Case) -> Job:
        return Job(request=self.tools.inputs.encode(self._language, self.kind, case))

    def as_expected(self, answer: Value) -> Value:
        return loaded(answer)

    def rule(self, build: Build, case: Case, execution: Execution) -> tuple[Reply | None, Ruling]:
        reply = decode(execution.answer)
        lines = reply.answers if reply else ()
        answers, wrong_call = self._answers(case, lines, execution.stdout)
        lines_missing = self._calls_due(case, answers) - len(lines)
        if wrong_call:
            execution, reply = _as_of_wrong_call(wrong_call, execution, reply, lines_missing > 0)
        reply = build.explained(execution, reply)
        failure = self.failure_of(build, execution, reply)
        if wrong_call and _comes_first(wrong_call, failure):
            return reply, self.ruling_on_call(case, answers, failure or wrong_call, reply)
        if lines_missing and not failure:
            is_forged = lines_missing < 0 or (execution.answer and not reply)
            failure = Ruling(Verdict.RE, FORGED if is_forged else "exited without an answer")
        if failure and lines_missing > 0:
            return reply, self.ruling_on_call(case, answers, failure, reply)
        return reply, failure or self.ruling_on_all(case, answers)

    def result_of(
        self, case: Case, execution: Execution, reply: Reply | None, ruling: Ruling
    ) -> Result:
        has_printed = ruling.verdict is Verdict.WA and execution.stdout.strip()
        if has_printed and reply and self._lacks_return(case, reply.answers):
            ruling = replace(ruling, message=f"{ruling.message}; {_PRINTED_INSTEAD}")
        return super().result_of(case, execution, reply, ruling)

    def _lacks_return(self, case: Case, lines: Iterable[Value]) -> bool:
        """Whether a call returned nothing, though it should have returned a value."""
        for name, expected, line in zip(
            self.names(case), self.expectations(case), lines, strict=False
        ):
            function = self.functions[name]
            nothing: list[Value] = [None, _UNDEFINED, [] if function.returns.is_linked else None]
            wants_value = expected not in nothing and type(expected) not in (Raises, Absent)
            if function.answer == (RETURN,) and wants_value and line in nothing:
                return True
        return False

    def _calls_due(self, case: Case, answers: list[Value]) -> int:
        """Count the calls that a driver must make: only one if the constructor raised."""
        if self.kind.constructor and answers and type(answers[0]) is Raises:
            return 1
        return len(self.names(case))

    def _answers(
        self, case: Case, lines: Iterable[Value], stdout: bytes
    ) -> tuple[list[Value], Ruling | None]:
        """Return the answers up to the first failed call, and the ruling on that call if any."""
        answers = []
        # A captured answer becomes an expected one, and so must have the declared type.
        convert = conform if self.batch.captures_answers else conform_exactly
        for name, expected, line in zip(
            self.names(case), self.expectations(case), lines, strict=False
        ):
            try:
                allowed = self._allowed(name, line) if type(line) is Raised else None
                if self.wants_stdout and type(line) is not Raised:
                    line = _with_printed(self.functions[name], line, stdout)
                answers.append(allowed or _answer(self.functions[name], line, expected, convert))
            except _WrongCallError as error:
                has_answer = error.verdict is Verdict.WA
                return answers, Ruling(error.verdict, error.message, has_answer, line)
        return answers, None

    def _allowed(self, function: str, exception: Raised) -> Raises | None:
        allowed = (raises for name, raises in self.batch.may_raise if name == function)
        return next((raises for raises in allowed if raises.is_met_by(exception.classes)), None)


def _as_of_wrong_call(
    wrong_call: Ruling, execution: Execution, reply: Reply | None, has_ended_early: bool
) -> tuple[Execution, Reply | None]:
    """Return the execution and the reply as they stood when a call went wrong.

    A later crash or timeout may be a consequence of that call, so it is left out.
    """
    if reply and type(wrong_call.answer) is Raised:
        reply = _failed_by(wrong_call.answer, wrong_call.message, reply)
    if not has_ended_early:
        return execution, reply
    unharmed = replace(execution, status=0, stop=Stop.NONE, cpu=0, memory=0)
    return unharmed, reply if wrong_call.verdict is Verdict.RE else Reply()


def _comes_first(wrong_call: Ruling, failure: Ruling | None) -> bool:
    """Whether the wrong call decides the verdict: nothing else failed, or it caused the RE."""
    return not failure or (type(wrong_call.answer) is Raised and failure.verdict is Verdict.RE)


def _failed_by(exception: Raised, message: str, reply: Reply) -> Reply:
    """Rewrite a reply as if the process had died of `exception`."""
    remark = "" if reply.failure else reply.message
    message = f"{message}; {remark}" if remark else message
    return replace(reply, failure=Failure.EXCEPTION, message=message, frames=exception.frames)


def _with_printed(function: Function, line: Value, stdout: bytes) -> Value:
    """In a call's reply line, replace the [start, end] offsets with that slice of `stdout`."""
    if STDOUT not in function.answer:
        return line
    has_parts, place = len(function.answer) > 1, function.answer.index(STDOUT)
    parts = list(line) if has_parts and type_of(line) is list else [line]
    match parts[place : place + 1]:
        case [[int(start), int(end)]]:
            parts[place] = stdout[start:end].decode(errors=KEEP_BYTES)
            return parts if has_parts else parts[0]
    raise _WrongCallError(Verdict.RE, FORGED)


def _answer(function: Function, line: Value, expected: Value, convert: _Conform) -> Value:
    """Return a call's answer as a value of its type, or raise _WrongCallError."""
    if type(line) is Raised:
        if type(expected) is not Raises:
            raise _WrongCallError(Verdict.RE, line.message)
        if not expected.is_met_by(line.classes):
            raise _WrongCallError(Verdict.RE, f"{line.message}; expected {expected.phrase}")
        return Raises(line.classes[:1])
    if type(expected) is Raises:
        has_value = function.answer == (RETURN,) and function.returns != VOID
        value = f" {render(line, function.returns, 60)}" if has_value else ""
        message = f"expected it to raise {expected.phrase}, but it returned{value}"
        raise _WrongCallError(Verdict.WA, message)
    if len(function.answer) == 1:
        return _conformed(function.answer[0], function.answer_type, line, convert)
    if type_of(line) is not list or len(line) != len(function.answer):
        raise _WrongCallError(Verdict.RE, FORGED)
    parts = zip(function.answer, function.answer_types, line, strict=True)
    return tuple_of([_conformed(name, type_, value, convert) for name, type_, value in parts])


def _conformed(name: str, type_: Type, value: Value, convert: _Conform) -> Value:
    try:
        return convert(value, type_)
    except MisfitError as misfit:
        what = "returned" if name == RETURN else f"{name} after the call has"
        raise _WrongCallError(Verdict.WA, f"{what} {misfit}") from None


class FunctionRunner(CallRunner[Function]):
    """Judges a function problem, in which each case is one call.

    A case's arguments stay `packed`, unless a checker or a hook needs them.
    """

    def judge(self, build: Build, case: Case, ending: Execution | StartFailure) -> Result:
        if not isinstance(ending, Execution) or self.wants_stdout:
            return super().judge(build, case, ending)
        if self.batch.captures_answers:
            digest = cut_answers(ending.answer)[0] if self._equals_itself(ending.answer) else ""
            return quick_replace(super().judge(build, case, ending), reply_digest=digest)
        return self._accepted_as_written(case, ending) or super().judge(build, case, ending)

    def _equals_itself(self, reply: bytes) -> bool:
        """Whether a reply's answer is sure to equal the expected answer that is made from it.

        NaN is equal to nothing, and a long integer is rounded where a double is expected.
        """
        is_rounded = self.kind.answer_type.contains(Tag.DOUBLE) and _LONG_INTEGER.search(reply)
        return not is_rounded and b"NaN" not in reply

    def _accepted_as_written(self, case: Case, execution: Execution) -> Result | None:
        """Return AC for an answer whose bytes are the reference's, without decoding either."""
        stored, batch = case.expected, self.batch
        if type(stored) is not StoredAnswer or not stored.reply_digest or batch.shown_limit:
            return None
        if case.compare.checker or case.expected_files or batch.problem.has_hook("check"):
            return None
        digest, summary = cut_answers(execution.answer)
        reply = decode(summary) if digest == stored.reply_digest else None
        if not reply or classify(execution, reply, batch.problem.limits):
            return None
        _, printed = self.shown(execution, ACCEPTED, CELL_LIMIT)
        actual = shorten(stored.shown[1], CELL_LIMIT)
        return make_result(batch, case, execution, reply, ACCEPTED, actual, printed)

    def names(self, case: Case) -> tuple[str]:
        return (self.kind.name,)

    def expectations(self, case: Case) -> tuple[Value]:
        return (case.expected,)

    def ruling_on_all(self, case: Case, answers: list[Value]) -> Ruling:
        return Ruling(Verdict.AC, "", True, answers[0])

    def check(self, case: Case, answer: Value) -> Ruling:
        # A call that raised as it should has no answer to check.
        return ACCEPTED if type(case.expected) is Raises else super().check(case, answer)

    def shown(self, execution: Execution, ruling: Ruling, limit: int) -> tuple[str, str]:
        actual = self.kind.answer_text(ruling.answer, limit) if ruling.has_answer else ""
        is_stdout = self.kind.answer == (STDOUT,) and type(ruling.answer) is str
        printed = execution.stderr if is_stdout else execution.stdout + execution.stderr
        return actual, excerpt(printed, limit)

    def checker_texts(self, case: Case, answer: Value) -> CheckerTexts:
        notation = ANY if self.kind.uses_any else STRING
        values = (list(unpacked(case).input), case.expected, answer)
        return CheckerTexts(*(case_bytes(render(value, notation)) for value in values))

    def hook_values(self, case: Case, answer: Value) -> tuple[Value, Value, Value]:
        return self.kind.by_name(unpacked(case).input), case.expected, loaded(answer)

    def compare(self, case: Case, answer: Value) -> str | None:
        if type(answer) is Hashed and hash_of(case.expected) == answer.digest:
            return None  # The case states its answer in full.
        return compare_answer(self.kind, case.expected, answer, case.compare)
