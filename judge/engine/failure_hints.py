"""Add a likely cause to a failure's message, judging by the process's stderr and reply.

A solution controls both, so a hint changes only the message, never the verdict.
"""

import posixpath
import re
from dataclasses import replace
from typing import NamedTuple

from judge.engine.batch import Batch
from judge.engine.key_hints import run_hint
from judge.engine.ruling import Ruling
from judge.languages.catalogue import data_files
from judge.languages.reply import Reply
from judge.model.suite import Case
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement
from judge.sandbox.program import Execution

_STDERR_BYTES = 4096
_FILES_LISTED = 3


class _Refusal(NamedTuple):
    """An action that confinement forbids, and a regex for the errors that runtimes then give."""

    pattern: str
    what: str
    is_file_access: bool = False


_REFUSALS = (
    _Refusal(
        "No usable temporary directory|could not create .*(?:denied|not permitted)",
        "to create a file",
        is_file_access=True,
    ),
    _Refusal(
        "[Pp]ermission denied|AccessDeniedException|EACCES",
        "to open a file: a program may read its own and its language's, and create none",
        is_file_access=True,
    ),
    _Refusal(
        "[Oo]peration not permitted|EPERM",
        "a system call: it allows no new process, no network and no change to a file",
    ),
    _Refusal("failure in name resolution|UnknownHostException|EAI_AGAIN", "to use the network"),
)
_NO_FILE = re.compile("[Nn]o such file or directory|NoSuchFileException")


def with_hint(
    ruling: Ruling,
    execution: Execution,
    reply: Reply | None,
    confinement: Confinement,
    batch: Batch,
    case: Case,
) -> Ruling:
    """Add a likely cause to a failed ruling."""
    if ruling.verdict is Verdict.JE:
        return ruling
    remark = reply.message if reply and not reply.failure else ""
    cause = refusal(execution, reply, confinement, bool(batch.problem.limits.disk))
    if not cause and _NO_FILE.search(error_text := _error_text(execution, reply)):
        cause = _files_given(batch, case, error_text)
    parts = ruling.message, remark, cause, run_hint(batch, case, ruling, execution)
    return replace(ruling, message="; ".join(filter(None, parts)))


def refusal(
    execution: Execution, reply: Reply | None, confinement: Confinement, has_folder: bool = False
) -> str:
    """Describe the action that confinement denied a process, or return "" if none is evident."""
    if not (confinement.landlock_abi or confinement.has_seccomp):
        return ""
    error_text = _error_text(execution, reply)
    for pattern, what, is_file_access in _REFUSALS:
        if re.search(pattern, error_text):
            if has_folder and is_file_access:
                return "confinement refused a file outside the working folder"
            return f"confinement refused {what}"
    return ""


def _files_given(batch: Batch, case: Case, error_text: str) -> str:
    """Say which files a solution could open, starting with those most like the one it missed."""
    source, has_working_folder = batch.solution.source, bool(batch.problem.limits.disk)
    own = data_files(source) if source.folder else ()
    names = sorted({*dict(own), *dict(case.files)})
    if not names:
        if has_working_folder:
            return "its working folder starts empty"
        if source.folder:
            return "its folder has no data files"
        return "a solution is given no files, only its arguments or stdin"
    words = set(re.findall(r"[\w.-]+", error_text.casefold()))
    names.sort(key=lambda name: posixpath.basename(name).casefold() not in words)
    listed = ", ".join(map(repr, names[:_FILES_LISTED]))
    unlisted = len(names) - _FILES_LISTED
    return f"it is given {listed}" + (f" and {unlisted:,} more" if unlisted > 0 else "")


def _error_text(execution: Execution, reply: Reply | None) -> str:
    return f"{reply.message if reply else ''}\n{execution.stderr[:_STDERR_BYTES].decode('latin-1')}"
