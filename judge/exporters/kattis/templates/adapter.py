#!/usr/bin/env python3
"""Run the program beside this file as a validator of the legacy Kattis package format."""

import contextlib
import re
import runpy
import shutil
import sys
from pathlib import Path

ACCEPT, REJECT, FAIL = 42, 43, 1


def status_of(script: str, arguments: "list[str]") -> int:
    path = Path(__file__).resolve().with_name(script)
    sys.argv = [str(path), *arguments]
    try:
        runpy.run_path(str(path), run_name="__main__")
    except SystemExit as ending:
        if isinstance(ending.code, int):
            return ending.code
        if ending.code is not None:
            print(ending.code, file=sys.stderr)
            return 1
    return 0


def testlib_ruling(status: int, message: str) -> "tuple[int, float | None]":
    """Return the format's exit status for testlib's, and the points that were given."""
    partial = re.search(r"^partially correct \((\d+)\)", message, re.MULTILINE)
    if partial and status in (int(partial[1]) % 256, (int(partial[1]) + 50) % 256):
        return (ACCEPT if int(partial[1]) else REJECT), float(partial[1])
    points = re.findall(r"^points (\S+)", message, re.MULTILINE)
    if status == 7 and points:
        return ACCEPT, float(points[-1])
    # testlib exits with 5 under EJUDGE, and with 0xAA to 0xAC under CONTESTER.
    if status in (1, 2, 4, 5, 8, 0xAA, 0xAB):
        return REJECT, None
    return (ACCEPT if status in (0, 0xAC) else FAIL), None


def take_number(path: Path) -> "float | None":
    if not path.exists():
        return None
    text = path.read_text()
    path.unlink()
    return float(text)


def run_testlib(
    script: str, arguments: "list[str]", is_interactor: int
) -> "tuple[int, float | None]":
    given, answer, feedback, *rest = arguments
    output = Path(feedback, "output")
    with output.open("wb") as copy:
        if not is_interactor:
            shutil.copyfileobj(sys.stdin.buffer, copy)
    messages = Path(feedback, "judgemessage.txt")
    with messages.open("w", errors="replace") as log, contextlib.redirect_stderr(log):
        status = status_of(script, [given, str(output), answer, *rest])
    output.unlink()
    return testlib_ruling(status, messages.read_text(errors="replace"))


def run(
    script: str,
    is_testlib: int,
    is_validator: int,
    is_interactor: int,
    gives_scores: int,
    full_score: float,
) -> None:
    arguments = sys.argv[1:]
    if is_validator:
        sys.exit(REJECT if status_of(script, arguments) else ACCEPT)
    # The last argument is `worth=N`, or `all=N` if a partial score counts as 0.
    rule, _, stated = (arguments.pop() if gives_scores else "worth=0").partition("=")
    feedback, worth = Path(arguments[2]), float(stated)
    if is_testlib:
        status, points = run_testlib(script, arguments, is_interactor)
    else:
        status, points = status_of(script, arguments), take_number(feedback / "score.txt")
    multiplier = take_number(feedback / "score_multiplier.txt")
    if points is None:
        points = worth if multiplier is None else worth * multiplier
    elif full_score:
        points = worth * min(1, points / full_score)
    if rule == "all":
        points = 0 if points < worth - 1e-6 else worth
    if gives_scores and status == ACCEPT:
        (feedback / "score.txt").write_text(f"{points if worth else 0}\n")
    sys.exit(status)
