"""Give a case's `files` to a job, check its `expected_files`, and show both in reports."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from judge.comparators.mismatch import difference_of, in_part
from judge.comparators.tokens import compare_tokens
from judge.engine.ruling import Ruling
from judge.files.reading import case_bytes, case_data
from judge.model.result import DETAIL_LIMIT
from judge.model.suite import Case
from judge.model.text import excerpt, shorten
from judge.model.verdict import Verdict
from judge.sandbox.program import Execution, Job


def job_with_files(job: Job, case: Case) -> Job:
    """Add a case's files to a job. One given by path is passed as is, since it may be binary."""
    if not (case.files or case.expected_files):
        return job
    files = ((name, src if isinstance(src, Path) else case_data(src)) for name, src in case.files)
    wanted = *dict(case.expected_files), *job.wanted_files
    return replace(job, files=(*files, *job.files), wanted_files=wanted)


def ruling_on_files(case: Case, execution: Execution, accepted: Ruling) -> Ruling:
    """Turn a ruling of AC into WA if one of the expected files is wrong."""
    for (name, expected), actual in zip(case.expected_files, execution.files, strict=True):
        if isinstance(actual, str):
            reason = f"the file {name} {actual}"
        elif isinstance(expected, Path) and actual == expected.read_bytes():
            continue  # `case_bytes` would change the line ends of a file that is not text.
        elif difference := compare_tokens(case_bytes(expected), actual, case.compare):
            reason = in_part(f"in the file {name}", difference)
        else:
            continue
        wrong = replace(accepted, verdict=Verdict.WA, score=None, score_multiplier=None)
        return replace(wrong, message=str(reason), difference=difference_of(reason))
    return accepted


def files_written(case: Case, execution: Execution) -> list[tuple[str, bytes]]:
    written = zip(dict(case.expected_files), execution.files, strict=False)
    return [(name, content) for name, content in written if isinstance(content, bytes)]


def with_files(text: str, files: Iterable[tuple[str, str | bytes | Path]]) -> str:
    """Return `text` followed by the name and the start of each file, cut to fit a report."""
    if not (files := list(files)):
        return text
    share = max(DETAIL_LIMIT // (len(files) + 1), 100)
    parts = [shorten(text, share).removesuffix("\n")] if text else []
    for name, content in files[: DETAIL_LIMIT // share]:
        parts += [f"--- {name} ---", excerpt(_first_bytes(content), share).removesuffix("\n")]
    return shorten("\n".join(parts), DETAIL_LIMIT)


def _first_bytes(content: str | bytes | Path) -> bytes:
    size = 4 * DETAIL_LIMIT + 4
    if isinstance(content, Path):
        with suppress(OSError), content.open("rb") as file:
            return file.read(size)
        return b""  # The OSError is reported when the case runs.
    return content[:size] if isinstance(content, bytes) else content[:size].encode(errors="replace")
