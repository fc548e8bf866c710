"""Build and run a program with a C or C++ compiler, with or without sanitizers."""

import json
import posixpath
import re
import shutil
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Self

from judge.files.cache import own_digest
from judge.languages import installed, sources
from judge.languages.answer import Frame
from judge.languages.catalogue import BUILT_IN, language_of
from judge.languages.language import EXECUTABLE, BuildFolder, CompileError, TransientCompileError
from judge.languages.native.compiler import Compiler, compile_traced, diagnose, link_traced
from judge.languages.native.standards import USUAL, Attempts, standard_flags
from judge.languages.reply import Failure, Reply
from judge.model.limits import Limits
from judge.model.settings import Variant
from judge.model.source import GradedFile, Source
from judge.model.text import shorten
from judge.sandbox.program import Execution, Program

OBJECT, _ATTEMPT, _EXPANDED = "_judge.o", "_judge-attempt.o", "_judge-expanded.txt"
_FLAGS = ("-O2", "-gdwarf-4", "-g1", "-pipe", "-pthread", "-DONLINE_JUDGE")
# With `-I .`, a solution's file called `map` or `time.h` would hide the standard header.
_OWN_HEADERS = ("-iquote", ".", "-idirafter", ".")
_RESERVED_PATH = re.compile(r"_judge|(?:driver|out)$|out/(?:_judge|names|dynamic|own-files)")
_NAMES = "names.json"
_SANITIZER_HEADER = "_judge/checked.h"
_SANITIZER_FLAGS = (
    "-O0",  # An optimiser removes a faulty operation whose result is unused, and with it the check.
    *("-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    "-fno-sanitize=object-size",  # AddressSanitizer finds the same errors, with clearer messages.
)
_VARIANT_FLAGS = {Variant.SANITIZED: _SANITIZER_FLAGS, Variant.DEBUG: ("-O0", "-g2")}
_DIALECTS = {"c": "c", "cpp": "c++"}
_ADDRESS_SPACE = 2**47  # A sanitizer maps a large part of the whole address space.
_MAIN = re.compile(r"\bmain\s*\([^()]*\)\s*\{")
_LINE_DIRECTIVE = re.compile(r"^#[ \t]*line[ \t]+\d+[^\r\n]*", re.MULTILINE)
_ADDR2LINE_FRAME = re.compile(r"^(.*)\n(.*):(\d+)", re.MULTILINE)
_FINDINGS = {
    "AddressSanitizer": re.compile(
        r"^==\d+==\s?ERROR: AddressSanitizer: (.*?)(?: on (?:address )?0x| \(?0x|:|$)", re.M
    ),
    "undefined behaviour": re.compile(r":\d+:\d+: runtime error: (.*)"),
    "the standard library": re.compile(r"^In function:\n(?:.*\n)*?Error: ((?:.+\n)+)", re.M),
    "the standard library's check": re.compile(r"/c\+\+/.*?: [Aa]ssertion (.* failed.*)"),
}
_NO_MEMORY = re.compile("out of memory|requested allocation size")


class Native:
    """The base of C and C++: compiles, links, launches, and traces a crash to its lines."""

    dialect: str
    """The language's name in the compiler's `-x` option."""
    compiler_variable: str
    flags_variable: str
    compiler_names: tuple[str, ...]

    def __init__(self, variant: Variant = Variant.USUAL, flags: tuple[str, ...] = ()) -> None:
        self.variant, self._flags = variant, flags

    def as_variant(self, variant: Variant) -> Self:
        return type(self)(variant, self._flags)

    def with_flags(self, flags: tuple[str, ...]) -> Self:
        return type(self)(self.variant, flags)

    def find_compiler(self) -> Compiler | None:
        flags = *installed.setting(self.flags_variable), *self._flags
        return Compiler.find(self.compiler_variable, self.compiler_names, flags)

    def requirement(self) -> str:
        what = f"a {self.dialect.upper()} compiler ({' or '.join(self.compiler_names[:2])})"
        return installed.advice(self.compiler_variable, what)

    @property
    def compiler(self) -> Compiler:
        compiler = self.find_compiler()
        assert compiler
        flags = _VARIANT_FLAGS.get(self.variant)
        return replace(compiler, flags=(*compiler.flags, *flags)) if flags else compiler

    def toolchain(self) -> str | None:
        return compiler.version if (compiler := self.find_compiler()) else None

    def fingerprint(self) -> str:
        return self.compiler.fingerprint + own_digest("languages")

    def build_driver(self, folder: BuildFolder) -> None:
        folder.write("runtime.c", Path(__file__).with_name("runtime.c").read_bytes())
        # With LTO, the runtime's constructors could run before the solution's.
        flags = (
            *self.compiler.flags,
            f"-std={USUAL[self.dialect]}",
            "-O0",
            "-g0",
            "-fno-lto",
            "-w",
        )
        if errors := self._compile(folder, "runtime.c", "out/runtime.o", self.dialect, *flags):
            raise diagnose(errors, {"runtime.c": "runtime.c"})

    def write_files(self, source: Source, folder: BuildFolder, is_called: bool = False) -> str:
        """Write a source's files into the build folder, and return the main file's text."""
        for companion in source.companions:
            if not _RESERVED_PATH.match(companion.name):
                folder.write(companion.name, companion.data)
        # Latin-1 keeps every byte. `#line` directives go, as they would falsify line numbers.
        text = _LINE_DIRECTIVE.sub("", source.main.data.decode("latin-1"))
        text = sources.as_submitted(text) if is_called else text
        folder.write(main_path(source), text.encode("latin-1"))
        return text

    def link(self, source: Source, folder: BuildFolder) -> None:
        """Compile the source's other files, and link them with `OBJECT`, the compiled main file."""
        objects = [OBJECT]
        for unit, dialect in _other_units(source):
            objects.append(f"_judge{len(objects)}.o")
            attempts = self.attempt(folder, unit, objects[-1], dialect=dialect)
            self.require_success(attempts, source)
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
        """Compile `file` to `target` in the preferred standard. The result can try others."""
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

    def require_success(self, attempts: Attempts, source: Source) -> None:
        """Raise CompileError unless the file compiled at first, or does in another standard."""
        if attempts.first_errors and not attempts.succeed_otherwise():
            raise self.error(attempts.fewest_errors(), source)

    def precompile(self, folder: BuildFolder, header: str, target: str) -> str:
        """Precompile a header in the preferred standard. Return the compiler's errors, if any."""
        compiler, dialect = self.compiler, self.dialect
        flags = *standard_flags(compiler.standard or USUAL[dialect]), *compiler.flags
        return self._compile(folder, header, target, f"{dialect}-header", *flags)

    def error(self, errors: str, source: Source) -> CompileError:
        error = diagnose(errors, file_names(source))
        if not (standard := self.compiler.standard) or isinstance(error, TransientCompileError):
            return error
        is_stated = any(flag.endswith(f"std={standard}") for flag in self._flags)
        asker = "'flags'" if is_stated else f"${self.flags_variable}"
        message = f"{error.message}; compiled as {standard}, as {asker} asks"
        return CompileError(message, error.line, error.details, error.file)

    def _compile(
        self, folder: BuildFolder, file: str, target: str, dialect: str, *flags: str
    ) -> str:
        """Compile `file` and return the errors. `target` is replaced only if there are none."""
        if self.variant is Variant.SANITIZED:
            folder.write(_SANITIZER_HEADER, Path(__file__).with_name("checked.h").read_bytes())
            # It has no effect on a library that an earlier `-include` has already read.
            flags = ("-include", _SANITIZER_HEADER, *flags)
        compiler = self.compiler
        quiet = () if compiler.fails_on_warnings else ("-w",)  # No later flag can undo `-w`.
        path = f"./{file}" if file.startswith(("-", "@")) else file  # Else it is read as a flag.
        unit = (*_OWN_HEADERS, "-x", dialect, "-c", path)
        output = compile_traced(compiler, folder, _ATTEMPT, *_FLAGS, *quiet, *flags, *unit)
        if not output.succeeded:
            return output.text or "the compiler failed"
        (folder.path / _ATTEMPT).replace(folder.path / target)
        return ""

    def launch(self, built: Path, limits: Limits) -> Program:
        program = str(built / EXECUTABLE)
        # By default each thread reserves a stack as large as the main thread's limit.
        reserve = _ADDRESS_SPACE if self.compiler.has_sanitizers else 3 * 2**30 + 32 * limits.memory
        libraries = self.compiler.library_folders if (built / "dynamic").exists() else ()
        return Program((program,), readable=(program, *libraries), reserve=reserve)

    def explain(
        self, execution: Execution, reply: Reply | None, folder: BuildFolder
    ) -> Reply | None:
        """Add any sanitizer message to a crash's reply, and turn its addresses into lines."""
        if self.compiler.has_sanitizers:
            reply = _with_finding(reply, execution.stderr)
        addresses = [frame.function for frame in reversed(reply.frames)] if reply else []
        wanted = [hex(int(text)) for text in addresses[:100] if re.fullmatch("[0-9]{1,20}", text)]
        if not (reply and wanted and (addr2line := shutil.which("addr2line"))):
            return reply
        output = folder.run(self.compiler.tool(addr2line), "-Cfis", "-e", EXECUTABLE, *wanted)
        names = json.loads((folder.path / _NAMES).read_bytes())
        frames = [
            Frame(names[file], int(line), re.sub(r"(?<!operator)\(.*", "", function))
            for function, file, line in _ADDR2LINE_FRAME.findall(output.text)
            if file in names
        ]
        return replace(reply, frames=tuple(reversed(frames)))


def main_path(source: Source) -> str:
    return posixpath.join(posixpath.dirname(source.entry), sources.plain_name(source.main.name))


def file_names(source: Source) -> dict[str, str]:
    """Map the base name of each code file in the build to the name that the user knows it by."""
    code = (file.name for file in source.own_files[1:] if BUILT_IN.is_code(file.name))
    main = sources.plain_name(source.main.name)
    return {posixpath.basename(name): name for name in code} | {main: source.main.name}


def _with_finding(reply: Reply | None, stderr: bytes) -> Reply | None:
    """Add a sanitizer's message from `stderr` to the reply, which has only the abort's frames."""
    text = stderr.decode(errors="replace")
    for sanitizer, pattern in _FINDINGS.items():
        if finding := pattern.search(text):
            failure = Failure.MEMORY if _NO_MEMORY.search(finding[1]) else Failure.EXCEPTION
            message = f"{sanitizer}: {shorten(' '.join(finding[1].split()).rstrip('.'), 300)}"
            return replace(reply or Reply(), failure=failure, message=message)
    return reply


def _other_units(source: Source) -> list[tuple[str, str]]:
    """Return the path and dialect of each other source that is not `#include`d and has no main."""
    texts = (file.text for file in source.own_files if BUILT_IN.is_code(file.name))
    included = re.findall(r'#\s*include\s*"(?:[^"\n]*/)?([^"\n/]*)"', "\n".join(texts))
    return [
        (file.name, dialect)
        for file in source.own_files[1:]
        if (dialect := _DIALECTS.get(language_of(file.name) or ""))
        and posixpath.basename(file.name) not in included
        and (isinstance(file, GradedFile) or not _MAIN.search(sources.code_only(file.text)))
    ]
