"""Build and run a program with a C or C++ compiler."""

import re
import shutil
from abc import ABC, abstractmethod
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.languages import installed, sources, wire
from judge.languages.language import Said, Workshop
from judge.languages.native.compiler import Compiler, diagnose
from judge.languages.reply import Frame, Reply
from judge.model.limits import Limits
from judge.model.problem import Function
from judge.model.source import Source
from judge.model.types import Value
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

    @abstractmethod
    def compile_main(
        self, name: str, text: str, function: Function | None, workshop: Workshop
    ) -> None:
        """Make `OBJECT` from the main file, which is there under its plain name."""

    @property
    def compiler(self) -> Compiler:
        compiler = self.find_compiler()
        assert compiler
        return compiler

    def toolchain(self) -> str | None:
        return compiler.version if (compiler := self.find_compiler()) else None

    def fingerprint(self) -> str:
        return self.compiler.fingerprint + installed.own_digest()

    def request(self, function: Function, args: tuple[Value, ...]) -> bytes:
        return wire.encode(function, args)

    def build_driver(self, workshop: Workshop) -> None:
        workshop.write("runtime.c", Path(__file__).with_name("runtime.c").read_bytes())
        said = self.compile(workshop, "runtime.c", "out/runtime.o", "-O0", "-g0")
        if not said.succeeded:
            raise diagnose(said.text, "runtime.c", "runtime.c")

    def build(self, source: Source, function: Function | None, workshop: Workshop) -> None:
        name, file = source.main.name, sources.plain_name(source.main.name)
        for companion in source.companions:
            workshop.write(companion.name, companion.data)
        # Read as Latin-1, the file keeps every byte. Its own `#line`s would hide the true lines.
        text = _LINE_DIRECTIVE.sub("", source.main.data.decode("latin-1"))
        text = sources.as_submitted(text) if function else text
        workshop.write(file, text.encode("latin-1"))
        self.compile_main(name, text, function, workshop)
        objects = [OBJECT]
        for unit, dialect in _other_units(source):
            objects.append(f"_judge{len(objects)}.o")
            said = self.compile(workshop, f"./{unit}", objects[-1], dialect=dialect)
            if not said.succeeded:
                raise diagnose(said.text, file, name)
        compiler = self.compiler
        inputs = (*objects, "driver/runtime.o", "-o", "out/program", "-pthread", "-lm")
        for linking in compiler.linkings():
            said = workshop.run(
                compiler.tool(), *inputs, *linking, *compiler.flags, *compiler.link_flags
            )
            if said.succeeded:
                (workshop.folder / "out/program").chmod(0o755)
                workshop.write("out/name", name.encode(errors="replace"))
                if "-static" not in linking:
                    workshop.write("out/dynamic", b"")
                return
        raise diagnose(said.text, file, name)

    def compile(
        self, workshop: Workshop, file: str, target: str, *flags: str, dialect: str | None = None
    ) -> Said:
        compiler = self.compiler
        if dialect in (None, self.dialect):
            flags = (f"-std={self.standard}", *flags, *compiler.flags)
        unit = ("-x", dialect or self.dialect, "-c", file, "-o", target)
        return workshop.run(compiler.tool(), *_FLAGS, *flags, *unit)

    def launch(self, built: Path, limits: Limits) -> Program:
        program = str(built / "program")
        # Each thread's stack is by default as large as the first one's may grow.
        reserve = 3 * 2**30 + 32 * limits.memory
        libraries = self.compiler.library_folders if (built / "dynamic").exists() else ()
        return Program((program,), readable=(program, *libraries), reserve=reserve)

    def explain(
        self, execution: Execution, reply: Reply | None, workshop: Workshop
    ) -> Reply | None:
        """Turn the addresses of a crash into lines."""
        addresses = [frame.function for frame in reversed(reply.frames)] if reply else []
        wanted = [hex(int(text)) for text in addresses[:100] if re.fullmatch("[0-9]{1,20}", text)]
        if not (reply and wanted and (finder := shutil.which("addr2line"))):
            return reply
        said = workshop.run(self.compiler.tool(finder), "-Cfis", "-e", "program", *wanted)
        name = (workshop.folder / "name").read_text("utf-8")
        frames = [
            Frame(name, int(line), re.sub(r"(?<!operator)\(.*", "", function))
            for function, file, line in _PLACE.findall(said.text)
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
