"""Name the key of a spec or a case for want of which a program has probably failed."""

import re

from judge.engine.batch import Batch
from judge.engine.ruling import Ruling
from judge.languages.habits import named_files, reads_arguments
from judge.languages.language import CompileError
from judge.model.kinds import Stdio
from judge.model.suite import Case
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution

_NO_MAIN = re.compile(
    "undefined (?:reference to|symbol:) .?_?main\\b|no class has a method main"
    "|there is no function main|`main` function not found|main is undeclared"
)
_SECOND_MAIN = re.compile("multiple definition of .main\\b|main redeclared")
_NEEDS_FLAG = re.compile(r"only available with|use --enable-preview|target specific option mism")


def with_build_hint(error: CompileError, batch: Batch) -> str:
    """Return a compile error's message, with the key that might mend it."""
    build = batch.problem.settings.build_of(batch.solution.language)
    has_grader, text = build and build.grader, f"{error.message}\n{error.details}"
    # A workspace's own language takes no such keys, and a loose file has no spec.
    if batch.solution.source.language or batch.solution.loose_path:
        return error.message
    if has_grader and _SECOND_MAIN.search(text):
        return f"{error.message}; the problem's grader holds main, so a solution must not"
    if hint := _grader_hint(text, batch):
        return f"{error.message}; {hint}"
    if _NEEDS_FLAG.search(text):
        return f"{error.message}; a compiler's options go under 'flags' in the spec"
    return error.message


def _grader_hint(message: str, batch: Batch) -> str:
    build = batch.problem.settings.build_of(batch.solution.language)
    has_grader = build and build.grader
    if has_grader or batch.solution.loose_path or not isinstance(batch.problem.kind, Stdio):
        return ""
    hint = "if another file holds main, name it under 'grader' in the spec"
    return hint if _NO_MAIN.search(message) else ""


def run_hint(batch: Batch, case: Case, ruling: Ruling, execution: Execution) -> str:
    """Return the key that a program which crashed or gave no output seems to need, or ""."""
    if ruling.verdict is Verdict.CE:  # C and C++ find that `main` is missing only as they start.
        return _grader_hint(ruling.message, batch)
    has_no_answer = ruling.verdict is Verdict.RE or not execution.stdout.strip()
    if type(batch.problem.kind) is not Stdio or not has_no_answer:
        return ""
    main = batch.solution.source.main
    if not (case.files or case.expected_files) and (names := named_files(main)):
        keys = ", ".join(f"{key}: {name}" for key, name in names._asdict().items() if name)
        return f"it seems to use named files, which need `io: {{{keys}}}`"
    if not case.argv and reads_arguments(main):
        return "it seems to read its command's arguments, which a case gives under 'argv'"
    return ""
