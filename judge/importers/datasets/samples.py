"""Take the code out of samples that are chat answers, and warn of those that the judge favours."""

import ast
import typing
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from judge.importers.datasets.chat import program_in
from judge.importers.datasets.fences import NoAnswerError, after_thinking
from judge.importers.datasets.programs import whole_program
from judge.importers.datasets.sample_files import Sample, Samples
from judge.importers.datasets.task import Task, names_in, try_parse
from judge.languages.naming import snake_case
from judge.model.diagnostic import Diagnostic
from judge.model.text import count

_TYPING_NAMES = frozenset(typing.__all__)
_EXTRACTED_HELP = "They are not valid Python as they stand. To judge them so, pass --raw."
_UNANSWERED_HELP = "Such a sample gets CE. The model may have run out of tokens."
_LENIENCY_HELP = "Such a sample may get another result in the data set's own harness."


class Extraction:
    """Replaces the chat answers of one file with their programs, and counts them."""

    def __init__(self, samples: Samples) -> None:
        self._samples, self._counts = samples, Counter[str]()

    def extracted(self, sample: Sample, task: Task) -> Sample:
        try:
            program = _program(sample, task)
        except NoAnswerError:
            self._counts["unanswered"] += 1
            return sample
        self._counts["extracted"] += program.text != sample.text
        return program

    def notes(self) -> Iterator[Diagnostic]:
        total = count(sum(map(len, self._samples.by_task.values())), "sample")
        if extracted := self._counts["extracted"]:
            message = f"the code of {extracted:,} of {total} was extracted from a chat answer"
            yield Diagnostic(message, self._samples.origin, _EXTRACTED_HELP)
        if unanswered := self._counts["unanswered"]:
            message = f"no answer follows the thinking in {unanswered:,} of {total}"
            yield Diagnostic(message, self._samples.origin, _UNANSWERED_HELP)


def _program(sample: Sample, task: Task) -> Sample:
    """Return a sample as a program, or unchanged if none is in it. Raise NoAnswerError."""
    if task.function:
        code = program_in(sample.text, task.function, "" if sample.is_whole else task.prompt)
        return sample if code is None else replace(sample, text=code, is_whole=True)
    language, code = whole_program(sample.text, sample.language)
    if code:
        return replace(sample, text=code, language=language)
    after_thinking(sample.text)  # Raises if the reason is that the thinking never ended.
    return sample


def leniencies(sample: Sample, task: Task) -> Iterator[Diagnostic]:
    """Warn where this judge may run a sample differently from the data set's own harness."""
    if not task.converted and (module := try_parse(sample.code(task))):
        for reason in _differences(module, task):
            yield Diagnostic(reason, sample.origin, _LENIENCY_HELP)


def _differences(module: ast.Module, task: Task) -> Iterator[str]:
    function, (read, bound) = task.function, names_in(module)
    for node in ast.walk(module):
        match node:
            case ast.ImportFrom("typing" | "collections", [ast.alias("*")]):
                bound |= _TYPING_NAMES
    if not task.plus and (missing := sorted(read & _TYPING_NAMES - bound)):
        yield f"the sample does not import {', '.join(missing)}, which the judge predefines"
    spellings = {function, snake_case(function)}
    for statement in module.body:
        match statement:
            case ast.ClassDef("Solution", body=body) if spellings & _functions(body):
                yield f"the judge calls {function} on the sample's class Solution"
    if function not in bound and spellings & _functions(module.body):
        yield f"the judge calls the sample's {snake_case(function)} in place of {function}"


def _functions(body: list[ast.stmt]) -> set[str]:
    return {statement.name for statement in body if isinstance(statement, ast.FunctionDef)}
