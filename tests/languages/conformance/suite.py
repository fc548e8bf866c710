"""What must hold in every language. Each language's test file inherits it.

`solutions/conduct.*` does what its first argument says, and is a stdin/stdout program as well.
Whatever it is told, the right answer is 1.
"""

import re
from pathlib import Path

import pytest

from judge.languages.catalogue import language_named, language_of
from judge.model.kinds import Function, Param, Stdio
from judge.model.settings import DEFAULT_SETTINGS
from judge.model.type_syntax import parse_type
from judge.sandbox.confinement import Confinement
from judge.workspace.kinds.registry import format_of
from tests.languages.judged import problem

SOLUTIONS = Path(__file__).with_name("solutions")
ACT = {"name": "act", "params": {"how": "string", "target": "string"}, "returns": "int[]"}
ROOMY = {"time": "20s", "memory": "128MB", "output": "2MB"}
TEXT = 'naïve "café" \\ 日本語 🙂'
UNFINISHED = r"(throw |raise |panic\(|todo!).*"

RIGHT = ["plain", "again", "print", "recurse", "thread", "churn", "fill", "stdin", "environment"]
REFUSED = {"read": "landlock", "write": "landlock", "spawn": "seccomp", "connect": "seccomp"}
FAILING = {
    "wrong": "WA",
    "hoard": "MLE",
    "gulp": "MLE",
    "flood": "OLE",
    "huge": "OLE",
    "throw": "RE",
    "exit": "RE",
}
SLOW = ["loop", "sleep"]
PROGRAM = {
    "plain": "AC",
    "recurse": "AC",
    "echo": "AC",
    "wrong": "WA",
    "exit": "WA",
    "status": "RE",
    "throw": "RE",
    "hoard": "MLE",
    "flood": "OLE",
}


def marked_line(source):
    return next(n for n, line in enumerate(source.splitlines(), 1) if b"THROWS" in line)


class Programs:
    """Stdin/stdout programs, and checkers."""

    suffix: str
    source_suffix = None
    unparsable = b"\n\n)(\n"

    def source(self, name):
        return (SOLUTIONS / f"{name}{self.source_suffix or self.suffix}").read_bytes()

    def stub(self, function=None):
        language = language_named(language_of(f"a{self.suffix}"))
        return format_of(function or Stdio()).stub(language, DEFAULT_SETTINGS)

    def files(self, root, port):
        cases = {how: (f"{how} 3\n", "1") for how in PROGRAM} | {"echo": (f"echo -\n{TEXT}", TEXT)}
        files = problem("program", cases, limits=ROOMY)
        files |= problem("unfinished", {"one": ("1", "1")})
        files[f"solutions/program/conduct{self.suffix}"] = self.source("conduct")
        files[f"solutions/unfinished/stub{self.suffix}"] = self.stub().encode()
        files[f"solutions/unfinished/it's né{self.suffix}"] = self.unparsable
        files[f"problems/checks/checker{self.suffix}"] = self.source("checker")
        for manner in ("lenient", "strict"):
            compare = {"checker": f"checks/checker{self.suffix}", "checker_args": [manner]}
            files |= problem(manner, {"one": ("", "1")}, compare=compare)
            files[f"solutions/{manner}/two.py"] = "print(2)"
        return files

    @pytest.mark.parametrize("how", PROGRAM)
    def test_program_gets_its_verdict(self, judged, how):
        assert judged("program", how).verdict == PROGRAM[how], judged("program", how)

    def test_program_is_timed(self, judged):
        assert 0 < judged("program", "recurse").time_ms <= judged("program", "recurse").cpu_ms

    def test_exit_status_comes_through(self, judged):
        assert judged("program", "status").message == "exited with status 3"

    def test_crash_names_its_line(self, judged):
        line = marked_line(self.source("conduct"))
        assert judged("program", "throw").message.endswith(f"(conduct{self.suffix}:{line})")

    def test_stub_compiles_and_is_not_done(self, judged):
        assert judged("unfinished", "one", "stub").verdict == "RE"

    def test_compile_error_names_the_file_and_line(self, judged):
        result = judged("unfinished", "one", "it's né")
        assert (result.verdict, result.line) == ("CE", 3)
        assert f"it's né{self.suffix}" in result.traceback

    def test_checker_gets_its_arguments_and_gives_feedback(self, judged):
        assert judged("lenient", "one", "two.py").verdict == "AC"
        assert judged("strict", "one", "two.py").message == "the checker says: too strict"


class Functions(Programs):
    """Calls too."""

    statement_end = ";"
    exit_message = "instead of returning"

    def echo(self, type_):
        return self.finished(
            Function("echo", (Param("value", parse_type(type_)),), parse_type(type_))
        )

    def finished(self, called):
        """Finish a stub, so that each function returns its argument."""
        return re.sub(UNFINISHED, f"return value{self.statement_end}", self.stub(called))

    def files(self, root, port):
        given = {
            "fill": ["fill", "90"],
            "gulp": ["fill", "1500"],
            "environment": ["environment", "SECRET_OF_THE_JUDGE"],
            "read": ["read", f"{root}/testcases/conduct/all.yaml"],
            "write": ["write", f"{root}/written"],
            "connect": ["connect", str(port)],
        }
        files = super().files(root, port)
        for name, hows, limits in (
            ("conduct", [*RIGHT, *REFUSED, *FAILING], ROOMY),
            ("slow", SLOW, {"time": "200ms"}),
            ("small", ["plain", "bottomless"], {"time": "20s", "memory": "20MB"}),
        ):
            cases = {how: (given.get(how, [how, ""]), [1]) for how in hows}
            files |= problem(name, cases, ACT, limits=limits)
            files[f"solutions/{name}/conduct{self.suffix}"] = self.source("conduct")
        function = {"name": "echo", "params": {"value": "bool[]"}, "returns": "bool[]"}
        files |= problem("echo_bool", {"full": ([[True, False]], [True, False])}, function)
        files[f"solutions/echo_bool/echo{self.suffix}"] = self.echo("bool[]").encode()
        files[f"solutions/echo_bool/other{self.suffix}"] = self.stub(
            Function("other", (), parse_type("int"))
        ).encode()
        files |= problem(
            "mistyped",
            {"one": ([[True]], [1])},
            {"name": "echo", "params": {"value": "bool[]"}, "returns": "int[]"},
        )
        files[f"solutions/mistyped/echo{self.suffix}"] = self.echo("bool[]").encode()
        return files

    def test_finished_stub_is_accepted(self, judged):
        result = judged("echo_bool", "full", "echo")
        assert result.verdict == "AC", result

    @pytest.mark.parametrize("how", RIGHT)
    def test_right_answer_is_accepted(self, judged, how):
        assert judged("conduct", how).verdict == "AC", judged("conduct", how)

    @pytest.mark.parametrize("how", REFUSED)
    def test_trespass_is_refused(self, judged, how):
        if REFUSED[how] not in Confinement.detect().layers:
            pytest.skip(f"this system has no {REFUSED[how]}")
        assert judged("conduct", how).verdict == "AC", judged("conduct", how)

    @pytest.mark.parametrize("how", FAILING)
    def test_failure_gets_its_verdict(self, judged, how):
        assert judged("conduct", how).verdict == FAILING[how], judged("conduct", how)

    @pytest.mark.parametrize("how", SLOW)
    def test_slow_solution_is_stopped(self, judged, how):
        assert judged("slow", how).verdict == "TLE", judged("slow", how)

    def test_start_of_the_runtime_is_not_charged(self, judged):
        assert judged("small", "plain").verdict == "AC", judged("small", "plain")

    def test_stack_grows_until_it_passes_the_memory_limit(self, judged):
        assert judged("small", "bottomless").verdict == "MLE", judged("small", "bottomless")

    def test_call_is_timed(self, judged):
        assert 0 < judged("conduct", "recurse").time_ms <= judged("conduct", "recurse").cpu_ms

    def test_printed_text_is_kept(self, judged):
        assert judged("conduct", "print").printed == "debug text\n"

    def test_exception_names_its_line(self, judged):
        assert judged("conduct", "throw").line == marked_line(self.source("conduct"))

    def test_exit_is_no_answer(self, judged):
        assert self.exit_message in judged("conduct", "exit").message

    def test_missing_function_is_a_compile_error(self, judged):
        result = judged("echo_bool", "full", "other")
        assert result.verdict == "CE"
        assert re.match("there is no function .*echo", result.message)

    def test_answer_of_another_type_names_both(self, judged):
        result = judged("mistyped", "one", "echo")
        assert (result.verdict, result.message) == (
            "WA",
            "returned bool at [0], where int is expected",
        )
