"""Build and run a program with a C or C++ compiler."""

import re
import shutil
from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.languages import installed, sources
from judge.languages.language import BuildFolder, ToolOutput
from judge.languages.native.compiler import Compiler, diagnose
from judge.languages.native.tracing import compile_traced, link_traced
from judge.languages.reply import Frame, Reply
from judge.model.limits import Limits
from judge.model.source import Source
from judge.sandbox.program import Execution, Program

OBJECT = "_judge.o"
_FLAGS = ("-O2", "-gdwarf-4", "-g1", "-pipe", "-pthread", "-w", "-I.", "-DONLINE_JUDGE")
_DIALECTS = {".c": "c", ".cc": "c++", ".cpp": "c++", ".cxx": "c++"}
_MAIN = re.compile(r"\bmain\s*\([^()]*\)\s*\{")
_LINE_DIRECTIVE = re.compile(r"^#[ \t]*line[ \t]+\d+[^\r\n]*", re.MULTILINE)
_PLACE = re.compile(r"^(.*)\n(.*):(\d+)", re.MULTILINE)


class Native(ABC):
    dialect: str
    """The language's name for the compiler's `-x`."""
    standard: str

    @abstractmethod
    def find_compiler(self) -> Compiler | None: ...

    @property
    def compiler(self) -> Compiler:
        compiler = self.find_compiler()
        assert compiler
        return compiler

    def toolchain(self) -> str | None:
        return compiler.version if (compiler := self.find_compiler()) else None

    def fingerprint(self) -> str:
        return self.compiler.fingerprint + installed.own_digest()

    def build_driver(self, folder: BuildFolder) -> None:
        folder.write("runtime.c", Path(__file__).with_name("runtime.c").read_bytes())
        output = self.compile(folder, "runtime.c", "out/runtime.o", "-O0", "-g0")
        if not output.succeeded:
            raise diagnose(output.text, "runtime.c", "runtime.c")

    def write_files(self, source: Source, folder: BuildFolder, is_called: bool = False) -> str:
        """Put a source in the folder, with its main file under its plain name. Return that text."""
        for companion in source.companions:
            folder.write(companion.name, companion.data)
        # Read as Latin-1, the file keeps every byte. Its own `#line`s would hide the true lines.
        text = _LINE_DIRECTIVE.sub("", source.main.data.decode("latin-1"))
        text = sources.as_submitted(text) if is_called else text
        folder.write(sources.plain_name(source.main.name), text.encode("latin-1"))
        return text

    def link(self, source: Source, folder: BuildFolder) -> None:
        """Make the program from `OBJECT`, which is the main file's, and the other files."""
        name, file = source.main.name, sources.plain_name(source.main.name)
        objects = [OBJECT]
        for unit, dialect in _other_units(source):
            objects.append(f"_judge{len(objects)}.o")
            output = self.compile(folder, f"./{unit}", objects[-1], dialect=dialect)
            if not output.succeeded:
                raise diagnose(output.text, file, name)
        compiler = self.compiler
        inputs = (*objects, "driver/runtime.o", "-o", "out/program", "-pthread", "-lm")
        for linking in compiler.linkings():
            output = link_traced(
                compiler, folder, *inputs, *linking, *compiler.flags, *compiler.link_flags
            )
            if output.succeeded:
                (folder.path / "out/program").chmod(0o755)
                folder.write("out/name", name.encode(errors="replace"))
                if "-static" not in linking:
                    folder.write("out/dynamic", b"")
                return
        raise diagnose(output.text, file, name)

    def compile(
        self, folder: BuildFolder, file: str, target: str, *flags: str, dialect: str | None = None
    ) -> ToolOutput:
        compiler = self.compiler
        if dialect in (None, self.dialect):
            flags = (f"-std={self.standard}", *flags, *compiler.flags)
        unit = ("-x", dialect or self.dialect, "-c", file)
        return compile_traced(compiler, folder, target, *_FLAGS, *flags, *unit)

    def launch(self, built: Path, limits: Limits) -> Program:
        program = str(built / "program")
        # Each thread's stack is by default as large as the first one's may grow.
        reserve = 3 * 2**30 + 32 * limits.memory
        libraries = self.compiler.library_folders if (built / "dynamic").exists() else ()
        return Program((program,), readable=(program, *libraries), reserve=reserve)

    def explain(
        self, execution: Execution, reply: Reply | None, folder: BuildFolder
    ) -> Reply | None:
        """Turn the addresses of a crash into lines."""
        addresses = [frame.function for frame in reversed(reply.frames)] if reply else []
        wanted = [hex(int(text)) for text in addresses[:100] if re.fullmatch("[0-9]{1,20}", text)]
        if not (reply and wanted and (finder := shutil.which("addr2line"))):
            return reply
        output = folder.run(self.compiler.tool(finder), "-Cfis", "-e", "program", *wanted)
        name = (folder.path / "name").read_text("utf-8")
        frames = [
            Frame(name, int(line), re.sub(r"(?<!operator)\(.*", "", function))
            for function, file, line in _PLACE.findall(output.text)
            if file == sources.plain_name(name)
        ]
        return replace(reply, frames=tuple(reversed(frames)))


def _other_units(source: Source) -> list[tuple[str, str]]:
    """Return the companions to compile, with their dialects: not those included, nor programs."""
    texts = {file.name: sources.decoded(file.data) for file in (source.main, *source.companions)}
    included = re.findall(r'#\s*include\s*"(?:[^"\n]*/)?([^"\n/]*)"', "\n".join(texts.values()))
    paths = [PurePosixPath(file.name) for file in source.companions]
    return [
        (str(path), _DIALECTS[path.suffix])
        for path in paths
        if path.suffix in _DIALECTS
        and path.name not in included
        and not _MAIN.search(sources.code_only(texts[str(path)]))
    ]
