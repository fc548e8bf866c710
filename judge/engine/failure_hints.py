"""Add to a failure's message what lay behind it, where the process left a sign of that.

A solution chooses all of these signs, so they only ever change words, and never a verdict.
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
    """Something that confinement refuses, and how the languages' runtimes report that."""

    pattern: str
    what: str
    is_of_file: bool = False


_REFUSALS = (
    _Refusal(
        "No usable temporary directory|could not create .*(?:denied|not permitted)",
        "to create a file",
        is_of_file=True,
    ),
    _Refusal(
        "[Pp]ermission denied|AccessDeniedException|EACCES",
        "to open a file: it lets a program read its language's own, and create none",
        is_of_file=True,
    ),
    _Refusal(
        "[Oo]peration not permitted|EPERM",
        "a system call: it allows no new process, no network and no change to a file",
    ),
    _Refusal("failure in name resolution|UnknownHostException|EAI_AGAIN", "to use the network"),
)
_NO_FILE = re.compile("[Nn]o such file or directory|NoSuchFileException")


def with_cause(
    ruling: Ruling,
    execution: Execution,
    reply: Reply | None,
    confinement: Confinement,
    has_folder: bool = False,
) -> Ruling:
    """Complete the ruling on a solution that was not accepted. It may have had a working folder."""
    if ruling.verdict is Verdict.JE:
        return ruling
    remark = reply.message if reply and not reply.failure else ""
    cause = refusal(execution, reply, confinement, has_folder)
    if not cause and not has_folder and _NO_FILE.search(_said(execution, reply)):
        cause = "a solution is given no files, only its arguments or stdin"
    return replace(ruling, message="; ".join(filter(None, (ruling.message, remark, cause))))


def refusal(
    execution: Execution, reply: Reply | None, confinement: Confinement, has_folder: bool = False
) -> str:
    """Say what confinement refused a process, or nothing if there is no sign of that."""
    if not (confinement.landlock_abi or confinement.has_seccomp):
        return ""
    said = _said(execution, reply)
    for pattern, what, is_of_file in _REFUSALS:
        if re.search(pattern, said):
            if has_folder and is_of_file:
                return "confinement refused a file outside the working folder"
            return f"confinement refused {what}"
    return ""


def _said(execution: Execution, reply: Reply | None) -> str:
    return f"{reply.message if reply else ''}\n{execution.stderr[:_STDERR_BYTES].decode('latin-1')}"
