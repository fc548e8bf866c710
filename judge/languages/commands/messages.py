"""Find the message and the place in what an unknown compiler or runtime has printed."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace

from judge.languages.answer import Frame
from judge.languages.language import OWN_FILES, CompileError
from judge.languages.reply import Failure, Reply
from judge.model.text import shorten

_OWN_FOLDER = re.compile(rf"(?<![^\s\"'(])[^\s\"'(]*/{OWN_FILES}/")
# `a.rs:3`, `a.pas(3,1)`, `"a.py", line 3` or `a.pl line 3`.
_PLACE = re.compile(
    r"(?<![^\s\"'(])(?:\./)?([^\s\"'(:]+)(?::|\(|\", line | line )(\d{1,9})\b(?:[:,]\d+)?[:)]*"
)
_ERROR = re.compile(r"\b(?:error|fatal)\b(?:\[\w+\])?:\s*", re.IGNORECASE)
_WARNING = re.compile(r"\b(?:warning|note|hint):", re.IGNORECASE)
_OUTERMOST_FIRST = "Traceback (most recent call last):"
# How a crash is announced: by Rust since 1.73 and before, Go, the JVM, Python and Ruby.
_CRASHES = tuple(
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r" panicked at [^'\n]*:\n(.*)",
        r" panicked at '(.*)', ",
        r"^(?:panic|fatal error|fatal runtime error): (.*)",
        r"^Exception in thread \"[^\"\n]*\" (.*)",
        r"^Traceback \(most recent call last\):\n(?: .*\n)++(.*)",
        r"^\S+:\d+:in [`'][^'\n]*': (.*)",
    )
)
_OUT_OF_MEMORY = re.compile(
    r"^memory allocation of \d+ bytes failed|runtime: out of memory|\b(?:OutOf|No)?MemoryError\b",
    re.MULTILINE,
)
REFUSAL = re.compile("[Pp]ermission denied|[Oo]peration not permitted|AccessDenied|EACCES|EPERM")
_MOST_FRAMES = 20


def compile_error(text: str, names: Mapping[str, str]) -> CompileError:
    """`names` maps the path of each of the program's files to what its author calls it."""
    text = _OWN_FOLDER.sub("", text).strip()
    lines = [it for it in text.splitlines() if it.strip() and not _WARNING.search(it)]
    # A line that only points to a place belongs to the message above it.
    starts = (
        number
        for number, line in enumerate(lines)
        if _ERROR.search(line) or (_frames(line, names) and "-->" not in line)
    )
    lines = lines[next(starts, 0) :] or ["the build failed, and printed nothing"]
    message = lines[0]
    if _frames(message, names) and (place := _PLACE.match(message)):
        message = message[place.end() :].strip()
    if label := _ERROR.match(message):
        message = message[label.end() :]
    frame, *_ = *_frames("\n".join(lines), names), Frame("", 0, "")
    message, details = shorten(message or lines[0], 300), _renamed(text, names)
    return CompileError(message, frame.line or None, details, frame.file)


def crash_reply(stderr: bytes, names: Mapping[str, str], reply: Reply | None) -> Reply | None:
    """Say how and where a program crashed, if its runtime has said so in a known form."""
    text = _OWN_FOLDER.sub("", stderr.decode(errors="replace"))
    crash = next(filter(None, (pattern.search(text) for pattern in _CRASHES)), None)
    said = text[crash.start() :] if crash else text
    frames = _frames(said, names)[:: 1 if said.startswith(_OUTERMOST_FIRST) else -1]
    reply = replace(reply or Reply(), frames=tuple(frames[-_MOST_FRAMES:]))
    message = shorten(crash[1], 1000) if crash else ""
    if refused := _OUT_OF_MEMORY.search(message or text):
        return replace(reply, failure=Failure.MEMORY, message=message or refused[0])
    return replace(reply, failure=Failure.EXCEPTION, message=message) if message else reply


def _frames(text: str, names: Mapping[str, str]) -> list[Frame]:
    """Return the places that are in the program's files. The JVM gives a file with no folder."""
    known = {**{posixpath.basename(path): name for path, name in names.items()}, **names}
    return [Frame(known[it], int(line), "") for it, line in _PLACE.findall(text) if it in known]


def _renamed(text: str, names: Mapping[str, str]) -> str:
    def rename(place: re.Match[str]) -> str:
        return names[place[1]] + text[place.end(1) : place.end()] if place[1] in names else place[0]

    return _PLACE.sub(rename, text)
