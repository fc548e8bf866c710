"""Build and run C stdin/stdout programs."""

import re
from pathlib import Path

from judge.languages import sources
from judge.languages.language import BuildFolder, CompileError
from judge.languages.native.language import OBJECT, Native, main_path
from judge.model.source import Source

# Old programs trigger these warnings, which recent compilers have turned into errors.
_TOLERATED = ("implicit-int", "implicit-function-declaration", "int-conversion")
_LENIENT = tuple(f"-Wno-error={warning}" for warning in _TOLERATED)


class C(Native):
    dialect, compiler_variable, flags_variable = "c", "CC", "CFLAGS"
    compiler_names = ("gcc", "clang", "cc")

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        text, main = self.write_files(source, folder), main_path(source)
        # A plain `-Werror` would not override these flags, although it comes later.
        lenient = () if "-Werror" in self.compiler.flags else _LENIENT
        self.require_success(self.attempt(folder, main, OBJECT, *lenient), source)
        try:
            self.link(source, folder)
        except CompileError:
            # Since C99, a plain `inline` function has no body to link to. Retry with C89's rule.
            if self.compiler.standard or not re.search(r"\binline\b", text):
                raise
            attempts = self.attempt(folder, main, OBJECT, "-fgnu89-inline", *lenient)
            self.require_success(attempts, source)
            self.link(source, folder)

    def program_stub(self) -> str:
        return sources.filled(Path(__file__).with_name("program.c.txt"))


LANGUAGE = C()
