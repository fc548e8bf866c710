"""HumanEval: a prompt that a model completes, and a function `check` that tests the result."""

import re
from collections.abc import Iterator

from judge.importers.bundle import Bundle, ImportRequest
from judge.importers.datasets.importing import read_data_set
from judge.importers.datasets.records import Record
from judge.importers.datasets.task import DataSet, Task
from judge.model.diagnostic import Diagnostic, InputError


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    return read_data_set(DataSet("HumanEval", _read_task), request)


def _read_task(record: Record) -> Task:
    function, prompt = record.text("entry_point"), record.text("prompt")
    if not function.isidentifier():
        raise InputError("'entry_point' must be the name of a function", record.location)
    fence = max(["``", *re.findall("`+", prompt)], key=len) + "`"
    code = "\n".join(line.rstrip() for line in prompt.strip().splitlines())
    return Task(
        statement=f"{fence}python\n{code}\n{fence}\n",
        function=function,
        reference=prompt + record.text("canonical_solution"),
        tests=record.text("test"),
        check="check",
        prompt=prompt,
    )
