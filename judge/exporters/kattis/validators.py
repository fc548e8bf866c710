"""Write a problem's checker, interactor and validator as the format's validators."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files

from judge.engine.programs.own_programs import Role
from judge.engine.stored_answers import with_answer_loaded
from judge.exporters.kattis.sources import language_name, placed, program_files
from judge.files.reading import case_bytes
from judge.model.diagnostic import InputError
from judge.model.kinds import Interactive
from judge.model.problem import ProblemSpec, ProgramProtocol
from judge.model.source import Source
from judge.model.suite import Suite

_TEMPLATES = files(__package__) / "templates"
_KATTIS_SCORE = re.compile(rb"score(?:_multiplier)?\.txt")
_TESTLIB_SCORE = re.compile(rb"\b(?:quitp|_pc|_points)\b|[\"'](?:points[ \"']|partially correct)")
_WRITES_OUTPUT = {
    "cpp": re.compile(rb"\btout\b|\bargv\s*\[\s*2"),
    "c": re.compile(rb"\bargv\s*\[\s*2"),
    "python": re.compile(rb"\bargv\b(?!\[[13]\])"),
}
"""What shows that a testlib interactor may write its output file, in each adapted language."""
_ADAPTED_SCRIPT = "adapted.py"


@dataclass(frozen=True, slots=True)
class OutputValidator:
    files: dict[str, bytes]
    validation: str
    """The value of `validation` in `problem.yaml`."""
    gives_scores: bool = False


def output_validator(
    suite: Suite, has_points: bool, warn: Callable[[str], None]
) -> OutputValidator:
    """Convert the interactor or the checker. Raise InputError if the format cannot run it."""
    problem = suite.problem
    if isinstance(problem.kind, Interactive):
        role, source, words = Role.INTERACTOR, problem.kind.interactor, ["custom", "interactive"]
    elif checker := suite.cases[0].compare.checker:
        role, source, words = Role.CHECKER, checker, ["custom"]
    else:
        return OutputValidator({}, "default")
    is_testlib = problem.protocol is ProgramProtocol.TESTLIB
    try:
        program = program_files(source)
        if is_testlib and role is Role.INTERACTOR:
            _require_interactor_alone(suite, language_name(source), program, warn)
        may_score = _mentions(program, _TESTLIB_SCORE if is_testlib else _KATTIS_SCORE)
        gives_scores = may_score and has_points
        if is_testlib or may_score:
            program = _adapted(program, source, role, problem, gives_scores)
    except InputError as error:
        raise problem.error(f"the {role} cannot be exported: {error.message}", error.help) from None
    if gives_scores:
        words.append("score")
    elif may_score:
        warn(f"left out: any scores that the {role} gives, because no group has points")
    return OutputValidator(
        placed(f"output_validators/{role}", program), " ".join(words), gives_scores
    )


def input_validator(problem: ProblemSpec, warn: Callable[[str], None]) -> dict[str, bytes]:
    """Convert the validator. The format requires one, so a stand-in replaces a missing one."""
    cause = "the problem has no validator"
    if source := problem.validator:
        try:
            program = program_files(source)
            if problem.protocol is ProgramProtocol.TESTLIB:
                program = _adapted(program, source, Role.VALIDATOR, problem, gives_scores=False)
            return placed("input_validators/validator", program)
        except InputError as error:
            cause = f"the validator cannot be exported: {error.message}"
    warn(f"{cause}; the package gets one that accepts every input")
    return {"input_validators/accept_all.py": (_TEMPLATES / "accept_all.py").read_bytes()}


def _require_interactor_alone(
    suite: Suite, language: str, interactor: dict[str, bytes], warn: Callable[[str], None]
) -> None:
    """Raise InputError if what a testlib interactor writes is checked after it has accepted."""
    checker = suite.cases[0].compare.checker
    answers = (case_bytes(with_answer_loaded(case).expected) for case in suite.cases)
    writes = _WRITES_OUTPUT.get(language)
    if writes and _mentions(interactor, writes) and (checker or any(map(bytes.strip, answers))):
        raise InputError(
            "a Kattis package cannot hold a check of what it writes to its output file",
            help="let the interactor decide alone, and write nothing there",
        )
    if checker:
        warn("left out: the checker, because the interactor writes nothing for it to check")


def _mentions(program: dict[str, bytes], pattern: re.Pattern[bytes]) -> bool:
    """Whether a program's own code matches a pattern. testlib itself would match any."""
    return any(
        pattern.search(data) for name, data in program.items() if not name.endswith("testlib.h")
    )


def _adapted(
    program: dict[str, bytes], source: Source, role: Role, problem: ProblemSpec, gives_scores: bool
) -> dict[str, bytes]:
    """Add the code that makes a program take the format's arguments and give its answers."""
    (main, code), *others = program.items()
    settings = {
        "is_testlib": int(problem.protocol is ProgramProtocol.TESTLIB),
        "is_validator": int(role is Role.VALIDATOR),
        "is_interactor": int(role is Role.INTERACTOR),
        "gives_scores": int(gives_scores),
        "full_score": problem.full_score or 0,
    }
    if (language := language_name(source)) in ("c", "cpp"):
        macros = "".join(f"#define KATTIS_{key.upper()} {settings[key]}\n" for key in settings)
        adapter = (_TEMPLATES / "adapter.h").read_bytes()
        return {main: macros.encode() + adapter + b"#line 1\n" + code, **dict(others)}
    if language == "python" and _ADAPTED_SCRIPT not in program:
        arguments = ", ".join(f"{key}={value}" for key, value in settings.items())
        call = f'\n\nrun("{_ADAPTED_SCRIPT}", {arguments})\n'
        adapter = (_TEMPLATES / "adapter.py").read_bytes() + call.encode()
        return {"main.py": adapter, _ADAPTED_SCRIPT: code, **dict(others)}
    raise InputError(
        "only C, C++ and Python programs can be adapted to the format's statuses and scores",
        help="write it in one of those, or for 'protocol: kattis' and without scores",
    )
