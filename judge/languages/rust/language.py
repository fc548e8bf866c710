"""Build and run Rust solutions. They are built by rustc alone, so have no crates."""

import posixpath
import re
from dataclasses import replace
from pathlib import Path

from judge.files.text import decode_leniently
from judge.languages import sources
from judge.languages.commands.calling import CompiledLanguage, why_caller_fails
from judge.languages.language import BuildFolder, CompileError, ToolOutput
from judge.languages.rust import calls, spelling
from judge.model.kinds import Called
from judge.model.settings import LanguageSettings
from judge.model.source import LanguageEntry, Source, SourceFile

_HERE = Path(__file__).parent
_CALLER = "judge-caller.rs"
_ERROR_PLACE = re.compile(r"^error.*\n\s*--> (?:\S*/)?([^/\n]+):(\d+):\d+$", re.MULTILINE)
# Under rustup, the `rustc` on PATH only starts the real one, and may download it first.
_RUSTC = "{home}/bin/rustc"
_FLAGS = ("-O", "--edition=2021", "--crate-name=main", "-Awarnings", "-Cstrip=debuginfo")
_DRIVER_FLAGS = ("-Copt-level=1", "--edition=2021", "--crate-name=judge_driver", "--crate-type=lib")

_ENTRY = LanguageEntry(
    "rust",
    (".rs",),
    home=("rustc", "--print", "sysroot"),
    version=(_RUSTC, "--version"),
    build=((_RUSTC, *_FLAGS, "-o", "{program}", "{source}"),),
    run=("{program}",),
    environment=(("RUSTUP_AUTO_INSTALL", "0"),),
    stub=(_HERE / "program.rs.txt").read_text("utf-8"),
)


class Rust(CompiledLanguage):
    def compile_driver(self, folder: BuildFolder, into: str) -> ToolOutput:
        for file in (_HERE / "driver").glob("*.rs"):
            folder.write(f"src/{file.name}", file.read_bytes())
        command = (_RUSTC, *_DRIVER_FLAGS, f"--out-dir={into}", "src/lib.rs")
        return self.run_command(command, folder, {})

    def build_with_caller(self, source: Source, called: Called, folder: BuildFolder) -> None:
        text = decode_leniently(source.main.data)
        others = (file.text for file in source.companions if file.name.endswith(".rs"))
        codes = [sources.code_only(part, calls.NOT_CODE) for part in (text, *others)]
        caller = calls.caller(codes, called)
        text = f'{calls.without_main(text, codes[0])}\ninclude!("{_CALLER}");\n'
        path = posixpath.join(posixpath.dirname(self.main_path(source)), _CALLER)
        program = replace(
            source,
            main=replace(source.main, data=text.encode()),
            companions=(*source.companions, SourceFile(path, caller.encode(), is_library=True)),
        )
        try:
            self.with_flags(("-Lcrate={cache}",)).build_program(program, folder)
        except CompileError as error:
            if error.is_past_end_of(source):
                self.build_program(source, folder)  # This fails too, at a line of the solution's.
            places = _ERROR_PLACE.findall(error.details)
            if not places or any(file != _CALLER for file, _ in places):
                raise
            message = why_caller_fails(caller, int(places[0][1]), called, spelling.declaration)
            raise CompileError(message, None, error.details) from None

    def function_stub(self, called: Called, settings: LanguageSettings) -> str:
        return spelling.stub(called)


LANGUAGE = Rust(_ENTRY)
