"""Add to a failure's message what lay behind it, where the process left a sign of that.

A solution chooses all of these signs, so they only ever change words, and never a verdict.
"""

import re
from dataclasses import replace

from judge.engine.ruling import Ruling
from judge.languages.reply import Reply
from judge.model.verdict import Verdict
from judge.sandbox.confinement import Confinement
from judge.sandbox.program import Execution

_STDERR_BYTES = 4096
_TO_CREATE = "to create a file"
_TO_OPEN = "to open a file: it lets a program read its language's own, and create none"
# How the languages' runtimes report a refusal -> what was refused.
_REFUSALS = {
    re.compile(
        "No usable temporary directory|could not create .*(?:denied|not permitted)"
    ): _TO_CREATE,
    re.compile("[Pp]ermission denied|AccessDeniedException|EACCES"): _TO_OPEN,
    re.compile("[Oo]peration not permitted|EPERM"): (
        "a system call: it allows no new process, no network and no change to a file"
    ),
    re.compile("failure in name resolution|UnknownHostException|EAI_AGAIN"): "to use the network",
}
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
    said = _said(execution, reply)
    cause = refusal(execution, reply, confinement)
    if has_folder and cause.endswith((_TO_CREATE, _TO_OPEN)):
        cause = "confinement refused a file outside the working folder"
    if not cause and not has_folder and _NO_FILE.search(said):
        cause = "a solution is given no files, only its arguments or stdin"
    return replace(ruling, message="; ".join(filter(None, (ruling.message, remark, cause))))


def refusal(execution: Execution, reply: Reply | None, confinement: Confinement) -> str:
    """Say what confinement refused a process, or nothing if there is no sign of that."""
    if not (confinement.landlock_abi or confinement.has_seccomp):
        return ""
    said = _said(execution, reply)
    refused = (what for sign, what in _REFUSALS.items() if sign.search(said))
    return next((f"confinement refused {what}" for what in refused), "")


def _said(execution: Execution, reply: Reply | None) -> str:
    return f"{reply.message if reply else ''}\n{execution.stderr[:_STDERR_BYTES].decode('latin-1')}"
