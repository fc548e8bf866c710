"""Build with AddressSanitizer, UBSan and the checked standard library, and read their findings."""

import re
from dataclasses import replace
from pathlib import Path

from judge.languages.language import BuildFolder
from judge.languages.reply import Failure, Reply
from judge.model.text import shorten

_HEADER = "_judge/checked.h"
FLAGS = (
    *("-O1", "-fno-omit-frame-pointer", "-fno-optimize-sibling-calls"),
    *("-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-include", _HEADER),
    "-fno-sanitize=object-size",  # AddressSanitizer finds the same, and says it more plainly.
)
_FINDINGS = {
    "AddressSanitizer": re.compile(
        r"^==\d+==\s?ERROR: AddressSanitizer: (.*?)(?: on (?:address )?0x| \(?0x|:|$)", re.M
    ),
    "undefined behaviour": re.compile(r":\d+:\d+: runtime error: (.*)"),
    "the standard library": re.compile(r"^In function:\n(?:.*\n)*?Error: ((?:.+\n)+)", re.M),
    "the standard library's check": re.compile(r"/c\+\+/.*?: [Aa]ssertion (.* failed.*)"),
}
_NO_MEMORY = re.compile("out of memory|requested allocation size")


def write_header(folder: BuildFolder) -> None:
    folder.write(_HEADER, Path(__file__).with_name("checked.h").read_bytes())


def with_finding(reply: Reply | None, stderr: bytes) -> Reply | None:
    """A finding ends in `abort`, so the reply has its frames, but not its words."""
    text = stderr.decode(errors="replace")
    for finder, pattern in _FINDINGS.items():
        if found := pattern.search(text):
            failure = Failure.MEMORY if _NO_MEMORY.search(found[1]) else Failure.EXCEPTION
            message = f"{finder}: {shorten(' '.join(found[1].split()).rstrip('.'), 300)}"
            return replace(reply or Reply(), failure=failure, message=message)
    return reply
