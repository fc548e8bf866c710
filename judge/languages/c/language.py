"""C programs read stdin and write stdout."""

import re
from pathlib import Path

from judge.languages import installed, sources
from judge.languages.language import BuildFolder, CompileError
from judge.languages.native.compiler import Compiler
from judge.languages.native.language import OBJECT, Native, main_path
from judge.model.source import Source

# Old programs rely on these, and recent compilers have made errors of them.
_TOLERATED = ("implicit-int", "implicit-function-declaration", "int-conversion")


class C(Native):
    dialect, flags_variable = "c", "CFLAGS"

    def find_compiler(self) -> Compiler | None:
        return Compiler.find("CC", self.flags_variable, ("gcc", "clang", "cc"))

    def requirement(self) -> str:
        return installed.advice("CC", "a C compiler (gcc or clang)")

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        text = self.write_files(source, folder)
        self._compile_main(source, folder)
        try:
            self.link(source, folder)
        except CompileError:
            # Only before C99 did a plain `inline` function get a body to link to.
            if self.compiler.standard or not re.search(r"\binline\b", text):
                raise
            self._compile_main(source, folder, "-fgnu89-inline")
            self.link(source, folder)

    def _compile_main(self, source: Source, folder: BuildFolder, *flags: str) -> None:
        flags += tuple(f"-Wno-error={it}" for it in _TOLERATED)
        attempts = self.attempt(folder, main_path(source), OBJECT, *flags)
        if attempts.first_errors and not attempts.succeed_otherwise():
            raise self.error(attempts.fewest_errors(), source)

    def program_stub(self) -> str:
        return sources.filled(Path(__file__).with_name("program.c.txt"))


LANGUAGE = C()
