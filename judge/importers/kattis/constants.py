"""The `{{name}}` and `{{name.variant}}` that a package's programs and statements may hold."""

import re
from collections.abc import Mapping

from judge.workspace.faults import Fault
from judge.workspace.files import MAX_SOURCE_BYTES

_MENTION = re.compile(r"\{\{([\w.]+)\}\}")


def substitute(text: str, constants: Mapping[str, str]) -> str:
    """Replace the constants that are defined, and leave the others."""
    if sum(len(constants.get(name, "")) for name in _MENTION.findall(text)) > MAX_SOURCE_BYTES:
        raise Fault("its constants would make the file too large")
    return _MENTION.sub(lambda found: constants.get(found[1], found[0]), text)
