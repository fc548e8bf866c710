"""Build and run a program with a C or C++ compiler."""

import json
import posixpath
import re
import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Self

from judge.languages import installed, sources
from judge.languages.answer import Frame
from judge.languages.catalogue import BUILT_IN, language_of
from judge.languages.language import EXECUTABLE, BuildFolder, CompileError, TransientCompileError
from judge.languages.native import sanitizers
from judge.languages.native.compiler import Compiler, compile_traced, diagnose, link_traced
from judge.languages.native.standards import USUAL, Attempts, standard_flags
from judge.languages.reply import Reply
from judge.model.limits import Limits
from judge.model.settings import Variant
from judge.model.source import Source
from judge.sandbox.program import Execution, Program

OBJECT, _ATTEMPT, _EXPANDED = "_judge.o", "_judge-attempt.o", "_judge-expanded.txt"
_FLAGS = ("-O2", "-gdwarf-4", "-g1", "-pipe", "-pthread", "-w", "-DONLINE_JUDGE")
# A solution's own file called `map` or `time.h` must not stand in for the library's.
_OWN_HEADERS = ("-iquote", ".", "-idirafter", ".")
_OF_THE_BUILD = re.compile(r"_judge|(?:driver|out)$|out/(?:_judge|names|dynamic|own-files)")
_NAMES = "names.json"
_VARIANT_FLAGS = {Variant.SANITIZED: sanitizers.FLAGS, Variant.DEBUG: ("-O0", "-g2")}
_DIALECTS = {"c": "c", "cpp": "c++"}
_ADDRESS_SPACE = 2**47
"""A sanitizer maps a large part of it."""
_MAIN = re.compile(r"\bmain\s*\([^()]*\)\s*\{")
_LINE_DIRECTIVE = re.compile(r"^#[ \t]*line[ \t]+\d+[^\r\n]*", re.MULTILINE)
_PLACE = re.compile(r"^(.*)\n(.*):(\d+)", re.MULTILINE)


class Native(ABC):
    dialect: str
    """The language's name for the compiler's `-x`."""
    flags_variable: str

    def __init__(self, variant: Variant = Variant.USUAL) -> None:
        self.variant = variant

    def as_variant(self, variant: Variant) -> Self:
        return type(self)(variant)

    @abstractmethod
    def find_compiler(self) -> Compiler | None: ...

    @property
    def compiler(self) -> Compiler:
        compiler = self.find_compiler()
        assert compiler
        flags = _VARIANT_FLAGS.get(self.variant)
        return replace(compiler, flags=(*compiler.flags, *flags)) if flags else compiler

    def toolchain(self) -> str | None:
        return compiler.version if (compiler := self.find_compiler()) else None

    def fingerprint(self) -> str:
        return self.compiler.fingerprint + installed.own_digest()

    def build_driver(self, folder: BuildFolder) -> None:
        folder.write("runtime.c", Path(__file__).with_name("runtime.c").read_bytes())
        # With LTO its constructors could run before the solution's.
        flags = (*self.compiler.flags, f"-std={USUAL[self.dialect]}", "-O0", "-g0", "-fno-lto")
        if errors := self._compile(folder, "runtime.c", "out/runtime.o", self.dialect, *flags):
            raise diagnose(errors, {"runtime.c": "runtime.c"})

    def write_files(self, source: Source, folder: BuildFolder, is_called: bool = False) -> str:
        """Put a source in the folder, with its main file at `main_path`. Return that text."""
        for companion in source.companions:
            if not _OF_THE_BUILD.match(companion.name):
                folder.write(companion.name, companion.data)
        # Read as Latin-1, the file keeps every byte. Its own `#line`s would hide the true lines.
        text = _LINE_DIRECTIVE.sub("", source.main.data.decode("latin-1"))
        text = sources.as_submitted(text) if is_called else text
        folder.write(main_path(source), text.encode("latin-1"))
        return text

    def link(self, source: Source, folder: BuildFolder) -> None:
        """Make the program from `OBJECT`, which is the main file's, and the other files."""
        objects = [OBJECT]
        for unit, dialect in _other_units(source):
            objects.append(f"_judge{len(objects)}.o")
            attempts = self.attempt(folder, f"./{unit}", objects[-1], dialect=dialect)
            if attempts.first_errors and not attempts.succeed_otherwise():
                raise self.error(attempts.fewest_errors(), source)
        compiler, program = self.compiler, f"out/{EXECUTABLE}"
        (folder.path / program).parent.mkdir(exist_ok=True)
        inputs = (*objects, "driver/runtime.o", "-o", program, "-pthread", "-lm")
        for linking in compiler.linkings():
            output = link_traced(
                compiler, folder, *inputs, *linking, *compiler.flags, *compiler.link_flags
            )
            if output.succeeded:
                (folder.path / program).chmod(0o755)
                folder.write(f"out/{_NAMES}", json.dumps(file_names(source)).encode())
                if "-static" not in linking:
                    folder.write("out/dynamic", b"")
                return
        raise diagnose(output.text, file_names(source))

    def attempt(
        self,
        folder: BuildFolder,
        file: str,
        target: str,
        *flags: str,
        dialect: str | None = None,
        flags_of: Callable[[str], tuple[str, ...]] = standard_flags,
    ) -> Attempts:
        """Try to make the object file `target` in the first standard."""
        dialect, compiler = dialect or self.dialect, self.compiler
        chosen = compiler.standard if dialect == self.dialect else None
        flags += compiler.flags if dialect == self.dialect else _VARIANT_FLAGS.get(self.variant, ())

        def compile_as(standard: str, *more: str) -> str:
            return self._compile(folder, file, target, dialect, *flags_of(standard), *more, *flags)

        def preprocess(standard: str) -> str:
            if self._compile(folder, file, _EXPANDED, dialect, *flags_of(standard), *flags, "-E"):
                return ""
            return (folder.path / _EXPANDED).read_text("latin-1")

        return Attempts(dialect, chosen, compile_as, preprocess)

    def precompile(self, folder: BuildFolder, header: str, target: str) -> str:
        """Compile a header as a file's first attempt would. Return the compiler's errors."""
        compiler, dialect = self.compiler, self.dialect
        flags = *standard_flags(compiler.standard or USUAL[dialect]), *compiler.flags
        return self._compile(folder, header, target, f"{dialect}-header", *flags)

    def error(self, errors: str, source: Source) -> CompileError:
        error = diagnose(errors, file_names(source))
        if not (standard := self.compiler.standard) or isinstance(error, TransientCompileError):
            return error
        message = f"{error.message}; compiled as {standard}, as ${self.flags_variable} asks"
        return CompileError(message, error.line, error.details, error.file)

    def _compile(
        self, folder: BuildFolder, file: str, target: str, dialect: str, *flags: str
    ) -> str:
        """Return the compiler's errors. `target` is replaced only if there are none."""
        if self.variant is Variant.SANITIZED:
            sanitizers.write_header(folder)
        unit = (*_OWN_HEADERS, "-x", dialect, "-c", file)
        output = compile_traced(self.compiler, folder, _ATTEMPT, *_FLAGS, *flags, *unit)
        if not output.succeeded:
            return output.text or "the compiler failed"
        (folder.path / _ATTEMPT).replace(folder.path / target)
        return ""

    def launch(self, built: Path, limits: Limits) -> Program:
        program = str(built / EXECUTABLE)
        # Each thread's stack is by default as large as the first one's may grow.
        reserve = 3 * 2**30 + 32 * limits.memory
        libraries = self.compiler.library_folders if (built / "dynamic").exists() else ()
        if self.compiler.has_sanitizers:
            reserve = _ADDRESS_SPACE
        return Program((program,), readable=(program, *libraries), reserve=reserve)

    def explain(
        self, execution: Execution, reply: Reply | None, folder: BuildFolder
    ) -> Reply | None:
        """Turn the addresses of a crash into lines."""
        if self.compiler.has_sanitizers:
            reply = sanitizers.with_finding(reply, execution.stderr)
        addresses = [frame.function for frame in reversed(reply.frames)] if reply else []
        wanted = [hex(int(text)) for text in addresses[:100] if re.fullmatch("[0-9]{1,20}", text)]
        if not (reply and wanted and (finder := shutil.which("addr2line"))):
            return reply
        output = folder.run(self.compiler.tool(finder), "-Cfis", "-e", EXECUTABLE, *wanted)
        names = json.loads((folder.path / _NAMES).read_bytes())
        frames = [
            Frame(names[file], int(line), re.sub(r"(?<!operator)\(.*", "", function))
            for function, file, line in _PLACE.findall(output.text)
            if file in names
        ]
        return replace(reply, frames=tuple(reversed(frames)))


def main_path(source: Source) -> str:
    return posixpath.join(posixpath.dirname(source.entry), sources.plain_name(source.main.name))


def file_names(source: Source) -> dict[str, str]:
    """Map the name of each file of code, less its folder, to what its author calls it."""
    code = (file.name for file in source.companions if BUILT_IN.is_code(file.name))
    main = sources.plain_name(source.main.name)
    return {posixpath.basename(name): name for name in code} | {main: source.main.name}


def _other_units(source: Source) -> list[tuple[str, str]]:
    """Return the companions to compile, with their dialects: not those included, nor programs."""
    code = (it for it in (source.main, *source.companions) if BUILT_IN.is_code(it.name))
    texts = {file.name: file.text for file in code}
    included = re.findall(r'#\s*include\s*"(?:[^"\n]*/)?([^"\n/]*)"', "\n".join(texts.values()))
    paths = [PurePosixPath(file.name) for file in source.companions]
    return [
        (str(path), dialect)
        for path in paths
        if (dialect := _DIALECTS.get(language_of(path.name) or ""))
        and path.name not in included
        and not _MAIN.search(sources.code_only(texts[str(path)]))
    ]
