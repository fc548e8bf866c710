"""Find the error message and its file and line in the output of any compiler or runtime."""

import posixpath
import re
from collections.abc import Iterable, Mapping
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
# The crash messages of Rust (since 1.73, then before), Go, the JVM, Python and Ruby.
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
    """Parse a failed build's output. `names` maps source paths to the names that the user knows."""
    text = _OWN_FOLDER.sub("", text).strip()
    lines = [line for line in text.splitlines() if line.strip() and not _WARNING.search(line)]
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
    frame = next(iter(_frames("\n".join(lines), names)), Frame("", 0, ""))
    message, details = shorten(message or lines[0], 300), _renamed(text, names)
    return CompileError(message, frame.line or None, details, frame.file)


def crash_reply(stderr: bytes, names: Mapping[str, str], reply: Reply | None) -> Reply | None:
    """Add to `reply` the crash message and frames in `stderr`, if they are in a known format."""
    text = _OWN_FOLDER.sub("", stderr.decode(errors="replace"))
    crash = next(filter(None, (pattern.search(text) for pattern in _CRASHES)), None)
    trace = text[crash.start() :] if crash else text
    frames = _frames(trace, names)
    if not trace.startswith(_OUTERMOST_FIRST):
        frames.reverse()
    reply = replace(reply or Reply(), frames=tuple(frames[-_MOST_FRAMES:]))
    message = shorten(crash[1], 1000) if crash else ""
    if refused := _OUT_OF_MEMORY.search(message or text):
        return replace(reply, failure=Failure.MEMORY, message=message or refused[0])
    return replace(reply, failure=Failure.EXCEPTION, message=message) if message else reply


def own_frames(frames: Iterable[Frame], names: Mapping[str, str]) -> tuple[Frame, ...]:
    """Keep those of a driver's frames that are in the program, under the names the user knows."""
    paths = ((frame.file.rpartition(f"/{OWN_FILES}/")[2], frame) for frame in frames)
    normal = ((posixpath.normpath(path), frame) for path, frame in paths)
    return tuple(replace(frame, file=names[path]) for path, frame in normal if path in names)


def _frames(text: str, names: Mapping[str, str]) -> list[Frame]:
    """Return each `file:line` in `text` that is in the program. The JVM omits a file's folder."""
    known = {**{posixpath.basename(path): name for path, name in names.items()}, **names}
    places = _PLACE.findall(text)
    return [Frame(known[file], int(line), "") for file, line in places if file in known]


def _renamed(text: str, names: Mapping[str, str]) -> str:
    def rename(place: re.Match[str]) -> str:
        return names[place[1]] + text[place.end(1) : place.end()] if place[1] in names else place[0]

    return _PLACE.sub(rename, text)
