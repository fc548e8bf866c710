"""Put an answer to a problem's checker program."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from judge.engine.programs.decision import Decision, read_decision
from judge.engine.programs.own_programs import OwnProgram, OwnPrograms, Role
from judge.engine.programs.protocols import CaseFolder
from judge.model.problem import Comparison, ProblemSpec

_SHORT_TEXT = 4096


class CheckerTexts(NamedTuple):
    """What a checker reads of one case."""

    given: bytes | Path
    expected: bytes | Path
    answer: bytes


class Checkers:
    """One worker's. Each method raises JudgeError or NoToolchainError if the checker fails."""

    def __init__(self, programs: OwnPrograms) -> None:
        self._programs = programs
        # Many solutions give the same answer, and checking one costs more than running it.
        self._remembered = lru_cache(maxsize=2048)(self._run)

    def check(self, problem: ProblemSpec, compare: Comparison, texts: CheckerTexts) -> Decision:
        """Decide on an answer after which there can be no other pass."""
        is_short = all(isinstance(text, bytes) and len(text) <= _SHORT_TEXT for text in texts)
        run = self._remembered if is_short else self._run
        return run(self._prepare(problem, compare), compare.checker_args, texts)

    def check_pass(
        self, problem: ProblemSpec, compare: Comparison, folder: CaseFolder, answer: bytes
    ) -> Decision:
        return _ask(self._prepare(problem, compare), compare.checker_args, folder, answer)

    def _prepare(self, problem: ProblemSpec, compare: Comparison) -> OwnProgram:
        assert compare.checker
        return self._programs.prepare(Role.CHECKER, compare.checker, problem)

    def _run(
        self, checker: OwnProgram, arguments: tuple[str, ...], texts: CheckerTexts
    ) -> Decision:
        folder = self._programs.case_folder(texts.given, texts.expected, passes=1)
        return _ask(checker, arguments, folder, texts.answer)


def _ask(
    checker: OwnProgram, arguments: tuple[str, ...], folder: CaseFolder, answer: bytes
) -> Decision:
    execution = checker.run(*checker.convention.call_checker(folder, answer, arguments))
    return read_decision(checker, execution, folder)
