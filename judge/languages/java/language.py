"""Build and run Java solutions. javac compiles them, and the driver calls them by reflection."""

import re
import shutil
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path, PurePosixPath

from judge.files.cache import own_digest
from judge.files.text import decode_leniently
from judge.languages import installed, naming, sources, wire
from judge.languages.catalogue import language_of
from judge.languages.java import imports, javac, spelling
from judge.languages.java.jdk import ENVIRONMENT, OLDEST, Jdk
from judge.languages.language import OWN_FILES, BuildFolder, CompileError, TransientCompileError
from judge.languages.reply import Reply
from judge.model.kinds import Called, Function
from judge.model.limits import Limits
from judge.model.settings import LanguageSettings
from judge.model.source import GradedFile, Source, SourceFile
from judge.model.text import shorten
from judge.sandbox.program import Execution, Program

_HERE = Path(__file__).parent
_DRIVER = sorted(str(path.relative_to(_HERE)) for path in _HERE.rglob("*.java"))
_PUBLIC_TYPE = re.compile(
    r"\bpublic\s+(?:[\w-]+\s+){0,4}?(?:class|interface|enum|record)\s+([\w$]+)"
)
_ERROR = re.compile(r"^(?:(.*?):(\d+): )?error: (.*)(?:\n.*\n.*\n +symbol: +(.*))?", re.MULTILINE)
_LONGEST_STEM = 240
_MAIN_CONSTANT = b"\x01\x00\x04main"  # The name `main` in a class file's constant pool.


class Java:
    def __init__(self, flags: tuple[str, ...] = ()) -> None:
        self._flags = flags

    def with_flags(self, flags: tuple[str, ...]) -> "Java":
        return Java(flags)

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
        files = installed.stamp(jdk.home / "release"), list(map(installed.stamps, flags))
        return repr((jdk, files, flags, self._flags, own_digest("languages")))

    request = staticmethod(wire.encode)

    def build_driver(self, folder: BuildFolder) -> None:
        files = {file: (_HERE / file).read_bytes() for file in _DRIVER}
        if not (output := javac.compile_alone(self._jdk, folder, files)).succeeded:
            raise _diagnose(output.text, {file: file for file in _DRIVER})

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        names = self._compile_source(source, folder, is_called=False)
        classes = _classes(folder)
        named = _named(classes, (PurePosixPath(next(iter(names))).stem, "Main"))
        candidates = dict.fromkeys([*named, *classes])
        mains = [name for name in candidates if _MAIN_CONSTANT in classes[name].read_bytes()]
        _write_plan(folder, names, mains, ["no class has a method main"])

    def build_function(
        self, source: Source, called: Called, settings: LanguageSettings, folder: BuildFolder
    ) -> None:
        names = self._compile_source(source, folder, is_called=True)
        built = _classes(folder)
        classes = _named(built, naming.class_names(called))
        where = "class " + " or ".join(map(_simple_name, classes))
        # Java has no top-level functions, so look for those in every top-level class.
        if naming.is_top_level(called) or not (classes or called.constructor):
            where = "any class"
            classes += [name for name in built if name not in classes and "$" not in name]
        not_found = [_not_found(called, function, where) for function in called.functions]
        _write_plan(folder, names, classes, not_found, called)

    def launch(self, built: Path, limits: Limits) -> Program:
        jdk = self._jdk
        paths = f"-Djudge.folder={built}", "-cp", f"{built}:{built / OWN_FILES}"
        return Program(
            (*jdk.runtime(limits), *paths, "judge_driver.Driver"),
            environment=ENVIRONMENT,
            readable=(str(built), *jdk.readable),
            announces_start=True,
            reserve=3 * 2**30 + 2 * limits.memory,
        )

    def explain(
        self, execution: Execution, reply: Reply | None, folder: BuildFolder
    ) -> Reply | None:
        return reply

    def program_stub(self) -> str:
        return sources.filled(_HERE / "program.java.txt")

    def function_stub(self, called: Called, settings: LanguageSettings) -> str:
        return spelling.stub(called)

    def _compile_source(
        self, source: Source, folder: BuildFolder, is_called: bool
    ) -> dict[str, str]:
        """Compile a source. Return a map from each compiled path to the file's original name."""
        names: dict[str, str] = {}
        files: dict[str, imports.ImportingFile] = {}
        needed: set[str] = set()
        for file in (source.main, *source.companions):
            if file is source.main or language_of(file.name) == "java":
                file_name, text = _name_and_text(file, is_called)
                path = f"_judge{len(names)}/{file_name}"
                names[path], files[path] = file.name, imports.ImportingFile(text)
                if file is source.main or isinstance(file, GradedFile):
                    needed.add(path)
        first_error = None
        while True:
            texts = {path: importing.text().encode() for path, importing in files.items()}
            output = javac.compile_solution(self._jdk, folder, texts, self._flags)
            if output.succeeded:
                return {path: names[path] for path in files}
            if sum(file.settle_clashes(path, output.text) for path, file in files.items()):
                continue
            # Retry without the files that have errors: they may be unused, like JUnit tests.
            first_error = first_error or _diagnose(output.text, names)
            broken = files.keys() & {error[1] for error in _ERROR.finditer(output.text)}
            if not broken or broken & needed:
                raise first_error
            files = {path: file for path, file in files.items() if path not in broken}


def _name_and_text(file: SourceFile, is_called: bool) -> tuple[str, str]:
    """Return the file name that javac requires, that of the public class, and the file's text."""
    text = decode_leniently(file.data)
    text = sources.as_submitted(text) if is_called else text
    public = _PUBLIC_TYPE.search(sources.outside_blocks(sources.code_only(text)))
    stem = public[1] if public else sources.plain_name(file.name).partition(".")[0]
    if not (public or re.fullmatch(r"[A-Za-z_]\w*", stem)) or len(stem.encode()) > _LONGEST_STEM:
        stem = "Main"
    return f"{stem}.java", text


def _classes(folder: BuildFolder) -> dict[str, Path]:
    """Map the name of each built class to its `.class` file, with nested classes last."""
    out = folder.path / "out"
    paths = sorted(out.rglob("*.class"), key=lambda path: ("$" in path.name, path))
    return {".".join(path.relative_to(out).with_suffix("").parts): path for path in paths}


def _named(classes: Collection[str], wanted: Iterable[str]) -> list[str]:
    return [full for name in wanted for full in classes if _simple_name(full) == name]


def _simple_name(full_name: str) -> str:
    return re.split(r"[.$]", full_name)[-1]


def _not_found(called: Called, function: Function, where: str) -> str:
    declaration = spelling.declaration(called, function)
    if function is called.constructor:
        return f"there is no class {function.name} with a constructor {declaration}"
    return f"there is no function {declaration} in {where}"


def _write_plan(
    folder: BuildFolder,
    names: dict[str, str],
    classes: Sequence[str],
    not_found: Sequence[str],
    called: Called | None = None,
) -> None:
    """Copy in the driver, and write its plan: the classes to search and the not-found messages."""
    if not classes:
        raise CompileError(not_found[0])
    files = [PurePosixPath(path).name for path in names]
    plan = wire.encode_plan((classes, files, names.values(), not_found), called)
    folder.write("out/_judge.plan", plan)
    driver, server = folder.path / "driver", shutil.ignore_patterns(javac.SERVER_PACKAGE)
    shutil.copytree(driver, folder.path / "out", ignore=server, dirs_exist_ok=True)


def _diagnose(text: str, names: dict[str, str]) -> CompileError:
    """Parse javac's errors. `names` maps each compiled path to the name that the user knows."""
    if re.search(r"^java\.lang\.(?:OutOfMemory|StackOverflow)Error", text, re.MULTILINE):
        return TransientCompileError("the compiler ran out of memory")
    error = _ERROR.search(text)
    for path, name in names.items():
        text = text.replace(path, name)
    details = imports.hide_added(text).strip()
    if not error:
        return CompileError(details.partition("\n")[0] or "the compiler failed", None, details)
    message = f"{error[3]}: {error[4]}" if error[4] else error[3]
    line = int(error[2]) if error[1] in names else None
    return CompileError(shorten(message, 300), line, details, names.get(error[1], ""))


LANGUAGE = Java()
