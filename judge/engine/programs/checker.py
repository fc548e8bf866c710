"""Call a problem's checker or its interactor, and read the ruling that it gives."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.engine.programs.own_programs import (
    MESSAGE_LIMIT,
    OwnProgram,
    OwnPrograms,
    Role,
    first_message,
)
from judge.engine.programs.protocols import CaseFolder, GivenScore, ProtocolError
from judge.engine.ruling import ACCEPTED, Ruling
from judge.model.problem import Comparison, ProblemSpec
from judge.model.scoring import SCORE_SLACK
from judge.model.source import Source
from judge.model.suite import Case
from judge.model.text import shorten
from judge.model.verdict import Verdict
from judge.sandbox.interaction.side import Party
from judge.sandbox.program import Execution, StartFailure

_SHORT_TEXT = 4096


class CheckerTexts(NamedTuple):
    """A checker's three inputs: the case's input, the expected answer and the actual answer."""

    given: bytes | Path
    expected: bytes | Path
    answer: bytes


class Checkers:
    """Runs checkers for one worker. Raises JudgeError or NoToolchainError if a checker fails."""

    def __init__(self, programs: OwnPrograms) -> None:
        self._programs = programs
        # Many solutions give the same answer, and checking one costs more than running it.
        self._cached_run = lru_cache(maxsize=2048)(self._run)

    def check(self, problem: ProblemSpec, compare: Comparison, texts: CheckerTexts) -> Ruling:
        """Run the checker on a single-pass answer. Rulings on short texts are cached."""
        is_short = all(isinstance(text, bytes) and len(text) <= _SHORT_TEXT for text in texts)
        run = self._cached_run if is_short else self._run
        return run(self._prepare(problem, compare), compare.checker_args, texts)

    def check_pass(
        self, problem: ProblemSpec, compare: Comparison, folder: CaseFolder, answer: bytes
    ) -> Ruling:
        return _ask(self._prepare(problem, compare), compare.checker_args, folder, answer)

    def _prepare(self, problem: ProblemSpec, compare: Comparison) -> OwnProgram:
        assert compare.checker
        return self._programs.prepare(Role.CHECKER, compare.checker, problem)

    def _run(self, checker: OwnProgram, arguments: tuple[str, ...], texts: CheckerTexts) -> Ruling:
        folder = self._programs.case_folder(texts.given, texts.expected, passes=1)
        return _ask(checker, arguments, folder, texts.answer)


def _ask(
    checker: OwnProgram, arguments: tuple[str, ...], folder: CaseFolder, answer: bytes
) -> Ruling:
    execution = checker.run(*checker.convention.call_checker(folder, answer, arguments))
    return _read_ruling(checker, execution, folder)


class Interactor:
    """A problem's interactor, built and ready to run. Raises JudgeError if its code fails."""

    def __init__(self, programs: OwnPrograms, problem: ProblemSpec, source: Source) -> None:
        self._program = programs.prepare(Role.INTERACTOR, source, problem)
        self.convention = self._program.convention

    def party(self, case: Case, folder: CaseFolder) -> Party:
        """Return the interactor's side of a conversation about a case."""
        program = self._program
        arguments = self.convention.call_interactor(folder, case.compare.checker_args)
        return Party(program.sandbox, program.with_arguments(arguments), program.limits)

    def accepts(self, execution: Execution) -> bool:
        return self.convention.status(execution, self._program.source) in self.convention.accepting

    def ruling(self, ending: Execution | StartFailure, folder: CaseFolder) -> Ruling:
        return _read_ruling(self._program, self._program.execution_of(ending), folder)

    def output(self, folder: CaseFolder) -> bytes:
        """Return the interactor's output file, or b"" if its protocol has none."""
        return (self.convention.checks_after_interactor and folder.read(folder.output.name)) or b""


def _read_ruling(program: OwnProgram, execution: Execution, folder: CaseFolder) -> Ruling:
    """Read a checker's or interactor's ruling. Raise JudgeError if it failed or broke protocol."""
    convention, role = program.convention, program.role
    status = convention.status(execution, program.source)
    # An interactor logs as it goes, and gives its reason last.
    texts = *map(folder.read, convention.message_files), execution.stderr, execution.stdout
    said = first_message(*texts, keeps_end=role is Role.INTERACTOR)
    message = f"the {role} says: {said}" if said else ""
    try:
        if failure := program.failure_of(execution):
            raise ProtocolError(f"failed: {shorten(failure.message, MESSAGE_LIMIT)}")
        if status in convention.rejecting:
            if folder.has_next_pass:
                raise ProtocolError("rejected the answer, and also asked for another pass")
            return Ruling(Verdict.WA, message or f"rejected by the {role}")
        if status not in convention.accepting:
            raise ProtocolError(convention.why_unknown(execution))
        if folder.has_next_pass:
            if folder.pass_number == folder.passes:
                raise ProtocolError(f"asked for another pass, and 'passes' is {folder.passes}")
            return Ruling(Verdict.AC, wants_next_pass=True)
        score = _scaled(convention.score(execution, program.source, folder), program)
    except ProtocolError as error:
        raise program.error(str(error), execution, said) from None
    if score == GivenScore():
        return ACCEPTED
    return Ruling(Verdict.AC, message, score=score.points, score_multiplier=score.multiplier)


def _scaled(score: GivenScore, program: OwnProgram) -> GivenScore:
    full_score = program.full_score
    if score.is_partial and full_score is None and not program.has_points:
        # The points would be ignored, so a partly right answer would get full marks.
        raise ProtocolError("gave a partial score, and the spec has no 'full_score' or 'points'")
    if score.points is None or full_score is None:
        return score
    if score.points > full_score + SCORE_SLACK:
        raise ProtocolError(f"gave {score.points:g} points, and 'full_score' is {full_score:g}")
    return GivenScore(multiplier=min(1.0, score.points / full_score))
