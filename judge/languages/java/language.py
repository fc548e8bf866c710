"""Java solutions are compiled with javac, and found and called by reflection."""

import re
import shutil
from pathlib import Path, PurePosixPath

from judge.languages import installed, naming, sources, wire
from judge.languages.java.jdk import ENVIRONMENT, OLDEST, Jdk
from judge.languages.language import CompileError, TransientCompileError, Workshop
from judge.languages.reply import Reply
from judge.model.limits import Limits
from judge.model.problem import Function, Problem
from judge.model.source import Source, SourceFile
from judge.model.text import shorten
from judge.model.types import Scalar, Type, Value
from judge.sandbox.program import Execution, Program

_HERE = Path(__file__).parent
_DRIVER = ("Driver.java", "Arguments.java", "Answer.java")
# Joining strings in the modern way would charge each case 20 ms to set that up.
_FLAGS = ("-encoding", "UTF-8", "-proc:none", "-nowarn", "-XDstringConcat=inline", "-cp", "out")
_PACKAGES = ("io", "math", "util", "util.function", "util.stream")
_IMPORTS = "".join(f"import java.{package}.*; " for package in _PACKAGES)
_PACKAGE_LINE = re.compile(r"\s*package\s[\w.\s$]*;")
_PUBLIC_TYPE = re.compile(
    r"\bpublic\s+(?:[\w-]+\s+){0,4}?(?:class|interface|enum|record)\s+([\w$]+)"
)
_ERROR = re.compile(r"^(?:(.*?):(\d+): )?error: (.*)(?:\n.*\n.*\n +symbol: +(.*))?", re.MULTILINE)
_LONGEST_STEM = 240
_MAIN_CONSTANT = b"\x01\x00\x04main"
_TYPES = {Scalar.BIGINT: "BigInteger", Scalar.BOOL: "boolean", Scalar.STRING: "String"}
_KEYWORDS = """
    abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface
    long native new null package private protected public return short static super switch
    synchronized this throw throws transient true try void volatile while
"""


class Java:
    @property
    def _jdk(self) -> Jdk:
        jdk = Jdk.find()
        assert jdk
        return jdk

    def toolchain(self) -> str | None:
        return f"Java {jdk.version}" if (jdk := Jdk.find()) else None

    def requirement(self) -> str:
        return installed.advice("JAVA_HOME", f"a JDK (Java {OLDEST} or later, with javac)")

    def fingerprint(self) -> str:
        jdk, flags = self._jdk, list(map(installed.setting, ("JAVACFLAGS", "JAVAFLAGS")))
        return repr((jdk, installed.stamp(jdk.home / "release"), flags, installed.own_digest()))

    def request(self, function: Function, args: tuple[Value, ...]) -> bytes:
        return wire.encode(function, args)

    def build_driver(self, workshop: Workshop) -> None:
        for file in _DRIVER:
            workshop.write(file, (_HERE / file).read_bytes())
        self._compile(workshop, {file: file for file in _DRIVER}, ())

    def build(self, source: Source, function: Function | None, workshop: Workshop) -> None:
        names: dict[str, str] = {}
        for file in (source.main, *source.companions):
            if file is source.main or file.name.endswith(".java"):
                file_name, text = _prepared(file, is_called=function is not None)
                path = f"_judge{len(names)}/{file_name}"
                names[path] = file.name
                workshop.write(path, text.encode())
        self._compile(workshop, names, installed.setting("JAVACFLAGS"))
        out = workshop.folder / "out"
        files = [PurePosixPath(path).name for path in names]
        classes = _candidates(out, function, files[0].removesuffix(".java"))
        complaint = _complaint(function)
        if not classes:
            raise CompileError(complaint)
        methods = naming.function_names(function) if function else ()
        signature = wire.signature(function) if function else ()
        plan = (classes, methods, signature, files, names.values(), [complaint])
        workshop.write("out/_judge.plan", wire.encode_lists(plan))
        shutil.copytree(workshop.folder / "driver", out, dirs_exist_ok=True)

    def launch(self, built: Path, limits: Limits) -> Program:
        jdk = self._jdk
        return Program(
            (*jdk.runtime(limits), "-cp", str(built), "judge_driver.Driver"),
            environment=ENVIRONMENT,
            readable=(str(built), *jdk.readable),
            announces_start=True,
            reserve=3 * 2**30 + 2 * limits.memory,
        )

    def explain(
        self, execution: Execution, reply: Reply | None, workshop: Workshop
    ) -> Reply | None:
        return reply

    def stub(self, problem: Problem) -> str:
        if not (function := problem.function):
            return sources.filled(_HERE / "program.java.txt")
        declaration = _declaration(function)
        return sources.filled(
            _HERE / "function.java.txt",
            imports="import java.math.BigInteger;\n\n" * ("BigInteger" in declaration),
            owner=naming.class_names(function)[0],
            declaration=declaration,
        )

    def _compile(self, workshop: Workshop, names: dict[str, str], flags: tuple[str, ...]) -> None:
        """Compile some files. `names` maps each to what its author calls it, the main one first."""
        said = workshop.run(self._jdk.compiler(), *_FLAGS, *flags, "-d", "out", *names)
        if not said.succeeded:
            raise _diagnose(said.text, names)


def _prepared(file: SourceFile, is_called: bool) -> tuple[str, str]:
    """Return the name that javac demands for a file, and its text with the usual imports."""
    text = sources.decoded(file.data)
    text = sources.as_submitted(text) if is_called else text
    code = sources.code_only(text)
    public = _PUBLIC_TYPE.search(sources.outside_blocks(code))
    stem = public[1] if public else sources.plain_name(file.name).partition(".")[0]
    place = package.end() if (package := _PACKAGE_LINE.match(code)) else 0
    if not (public or re.fullmatch(r"[A-Za-z_]\w*", stem)) or len(stem.encode()) > _LONGEST_STEM:
        stem = "Main"
    return f"{stem}.java", text[:place] + _IMPORTS + text[place:]


def _candidates(out: Path, function: Function | None, main_stem: str) -> list[str]:
    """Return the classes in which the driver should look, best first."""
    files = {
        ".".join(path.relative_to(out).with_suffix("").parts): path
        for path in sorted(out.rglob("*.class"), key=lambda path: ("$" in path.name, path))
    }
    wanted = naming.class_names(function) if function else (main_stem, "Main")
    named = [it for name in wanted for it in files if re.split(r"[.$]", it)[-1] == name]
    if function:
        return named
    return [
        it for it in dict.fromkeys([*named, *files]) if _MAIN_CONSTANT in files[it].read_bytes()
    ]


def _complaint(function: Function | None) -> str:
    if not function:
        return "no class has a method main"
    classes = " or ".join(naming.class_names(function))
    return f"there is no function {_declaration(function)} in class {classes}"


def _diagnose(text: str, names: dict[str, str]) -> CompileError:
    if re.search(r"^java\.lang\.(?:OutOfMemory|StackOverflow)Error", text, re.MULTILINE):
        return TransientCompileError("the compiler ran out of memory")
    error = _ERROR.search(text)
    for path, name in names.items():
        text = text.replace(path, name)
    # The mark under a line moves left with the line.
    added = rf"{re.escape(_IMPORTS)}(.*\n)(?: {{{len(_IMPORTS)}}})?"
    details = re.sub(added, r"\1", text).strip()
    if not error:
        return CompileError(details.partition("\n")[0] or "the compiler failed", None, details)
    message = f"{error[3]}: {error[4]}" if error[4] else error[3]
    line = int(error[2]) if error[1] == next(iter(names)) else None
    return CompileError(shorten(message, 300), line, details)


def _declaration(function: Function) -> str:
    names = sources.param_names(function, _KEYWORDS.split())
    params = (f"{_spelled(p.type)} {name}" for p, name in zip(function.params, names, strict=True))
    return f"{_spelled(function.returns)} {function.name}({', '.join(params)})"


def _spelled(type_: Type) -> str:
    return _TYPES.get(type_.scalar, type_.scalar.value) + "[]" * type_.depth


LANGUAGE = Java()
