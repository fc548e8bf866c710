"""C programs read stdin and write stdout."""

from pathlib import Path

from judge.languages import installed, sources
from judge.languages.language import BuildFolder
from judge.languages.native.compiler import Compiler, diagnose
from judge.languages.native.language import OBJECT, Native
from judge.model.source import Source

# Old programs rely on these, and recent compilers have made errors of them.
_TOLERATED = ("implicit-int", "implicit-function-declaration", "int-conversion")


class C(Native):
    dialect, standard = "c", "gnu17"

    def find_compiler(self) -> Compiler | None:
        return Compiler.find("CC", "CFLAGS", ("gcc", "clang", "cc"))

    def requirement(self) -> str:
        return installed.advice("CC", "a C compiler (gcc or clang)")

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        self.write_files(source, folder)
        file = sources.plain_name(source.main.name)
        output = self.compile(folder, file, OBJECT, *(f"-Wno-error={it}" for it in _TOLERATED))
        if not output.succeeded:
            raise diagnose(output.text, file, source.main.name)
        self.link(source, folder)

    def program_stub(self) -> str:
        return sources.filled(Path(__file__).with_name("program.c.txt"))


LANGUAGE = C()
