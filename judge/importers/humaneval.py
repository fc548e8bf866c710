"""Import HumanEval and HumanEval+, whose tasks are a prompt to complete and its tests."""

import re
from collections.abc import Iterator

from judge.importers.bundle import Bundle, ImportRequest
from judge.importers.datasets.evalplus import is_plus, read_tests
from judge.importers.datasets.importing import read_data_set
from judge.importers.datasets.records import Record
from judge.importers.datasets.task import DataSet, Task
from judge.model.diagnostic import Diagnostic


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    return read_data_set(DataSet("HumanEval", _read_task), request)


def _read_task(record: Record) -> Task:
    function, prompt = record.identifier("entry_point"), record.text("prompt")
    fence = max(["``", *re.findall("`+", prompt)], key=len) + "`"
    code = "\n".join(line.rstrip() for line in prompt.strip().splitlines())
    statement = f"{fence}python\n{code}\n{fence}\n"
    reference = prompt + record.text("canonical_solution")
    if is_plus(record, "HumanEvalPlus.jsonl.gz"):
        tests = read_tests(record, reference)
        return Task(statement, function, reference, "", prompt=prompt, plus=tests)
    return Task(statement, function, reference, record.text("test"), "check", prompt)
