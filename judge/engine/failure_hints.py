"""Add a likely cause to a failure's message, judging by the process's stderr and reply.

A solution controls both, so a hint changes only the message, never the verdict.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from judge.engine.ruling import Ruling
from judge.languages.reply import Reply
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement
from judge.sandbox.program import Execution

_STDERR_BYTES = 4096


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
        "to open a file: it lets a program read its language's own, and create none",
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
    has_folder: bool = False,
) -> Ruling:
    """Add a likely cause to a failed ruling. `has_folder` means there was a working folder."""
    if ruling.verdict is Verdict.JE:
        return ruling
    remark = reply.message if reply and not reply.failure else ""
    cause = refusal(execution, reply, confinement, has_folder)
    if not cause and not has_folder and _NO_FILE.search(_error_text(execution, reply)):
        cause = "a solution is given no files, only its arguments or stdin"
    return replace(ruling, message="; ".join(filter(None, (ruling.message, remark, cause))))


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


def _error_text(execution: Execution, reply: Reply | None) -> str:
    return f"{reply.message if reply else ''}\n{execution.stderr[:_STDERR_BYTES].decode('latin-1')}"
