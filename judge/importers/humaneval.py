"""Import HumanEval, HumanEval+ and HumanEval-X, whose tasks are a prompt and its tests."""

import re
from collections.abc import Iterator

from judge.importers.bundle import Bundle, ImportRequest
from judge.importers.datasets.evalplus import is_plus, read_tests
from judge.importers.datasets.importing import read_data_set
from judge.importers.datasets.records import Record
from judge.importers.datasets.task import DataSet, Task
from judge.model.diagnostic import Diagnostic, InputError

_CALL_OF_CHECK = re.compile(r"^check\((\w+)\)\s*\Z", re.MULTILINE)


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    return read_data_set(DataSet("HumanEval", _read_task), request)


def _read_task(record: Record) -> Task:
    if "entry_point" not in record.fields and "declaration" in record.fields:
        record = _of_humaneval_x(record)
    function, prompt = record.identifier("entry_point"), record.text("prompt")
    fence = max(["``", *re.findall("`+", prompt)], key=len) + "`"
    code = "\n".join(line.rstrip() for line in prompt.strip().splitlines())
    statement = f"{fence}python\n{code}\n{fence}\n"
    reference = prompt + record.text("canonical_solution")
    if is_plus(record, "HumanEvalPlus.jsonl.gz"):
        tests = read_tests(record, reference)
        return Task(statement, function, reference, "", prompt=prompt, plus=tests)
    return Task(statement, function, reference, record.text("test"), "check", prompt)


def _of_humaneval_x(record: Record) -> Record:
    """Give HumanEval's keys to a record of HumanEval-X, whose tests end by naming the function."""
    if not (call := _CALL_OF_CHECK.search(tests := record.text("test"))):
        help = "Of HumanEval-X, only the Python file can be imported."
        raise InputError("'test' does not end in a call of check", record.location, help)
    fields = {**record.fields, "entry_point": call[1], "test": tests[: call.start()]}
    return Record(fields, record.location)
