"""Read the JSON that Competitive Companion sends, and that cph keeps as a `.prob` file."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from judge.loose.samples import Samples
from judge.model.diagnostic import InputError, Location
from judge.model.file_names import check_file_name
from judge.model.kinds import FileIo
from judge.model.limits import MB, Limits
from judge.model.suite import Absent, Case

_SHAPE = 'Competitive Companion writes {"tests": [{"input": "...", "output": "..."}]}'
_MAX_MS, _MAX_MB = 3_600_000, 2**20


def read_companion(path: Path, text: str, group: str) -> Samples:
    """Return a problem's samples, limits and named files. Raise InputError if it is not one."""
    try:
        problem = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"it is not JSON: {error.msg}", error.lineno) from None
    except (RecursionError, ValueError) as error:
        raise InputError(f"it is not JSON that can be read: {error}") from None
    if type(problem) is not dict or type(problem.get("tests")) is not list:
        raise InputError("it has no list of 'tests'", help=_SHAPE)
    if problem.get("interactive"):
        help = "an interactor needs a workspace, and a spec that names it"
        raise InputError("the problem is interactive, so its samples cannot be run", help=help)
    place = Location(str(path))
    cases = (_case(test, group, number, place) for number, test in enumerate(problem["tests"], 1))
    return Samples(path, tuple(cases), _limits(problem), _named_files(problem))


def _case(test: Any, group: str, number: int, place: Location) -> Case:
    fields = test if type(test) is dict else {}
    given, answer = fields.get("input"), fields.get("output") or ""
    if type(given) is not str or type(answer) is not str:
        raise InputError(f"test {number} needs an 'input' and an 'output' of text", help=_SHAPE)
    given, answer = (text.replace("\r\n", "\n") for text in (given, answer))
    # cph leaves the output blank in a test that the user added without an answer.
    return Case(group, str(number), given, answer or Absent.ANSWER, location=place)


def _limits(problem: dict[str, Any]) -> Limits:
    limits = Limits()
    if milliseconds := _amount(problem, "timeLimit", _MAX_MS):
        limits = replace(limits, time=milliseconds / 1000)
    if megabytes := _amount(problem, "memoryLimit", _MAX_MB):
        limits = replace(limits, memory=int(megabytes * MB))
    return limits


def _amount(problem: dict[str, Any], key: str, most: int) -> float:
    amount: float = problem.get(key) or 0
    if type(amount) not in (int, float) or not 0 <= amount <= most:
        raise InputError(f"'{key}' must be a number from 1 to {most:,}")
    return amount


def _named_files(problem: dict[str, Any]) -> FileIo | None:
    streams = (problem.get(key) for key in ("input", "output"))
    given, written = (_file_name(stream) if type(stream) is dict else "" for stream in streams)
    return FileIo(given, written) if given != written else None


def _file_name(stream: dict[str, Any]) -> str:
    if stream.get("type") != "file" or type(name := stream.get("fileName")) is not str:
        return ""
    check_file_name(name, (), "'fileName'", None)
    return name
