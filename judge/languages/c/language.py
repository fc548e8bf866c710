"""C programs read stdin and write stdout."""

from pathlib import Path

from judge.languages import installed, sources
from judge.languages.language import Workshop
from judge.languages.native.compiler import Compiler, diagnose
from judge.languages.native.language import OBJECT, Native
from judge.model.problem import Function, Problem

# Old programs rely on these, and recent compilers have made errors of them.
_TOLERATED = ("implicit-int", "implicit-function-declaration", "int-conversion")


class C(Native):
    dialect, standard = "c", "gnu17"

    def find_compiler(self) -> Compiler | None:
        return Compiler.find("CC", "CFLAGS", ("gcc", "clang", "cc"))

    def requirement(self) -> str:
        return installed.advice("CC", "a C compiler (gcc or clang)")

    def compile_main(
        self, name: str, text: str, function: Function | None, workshop: Workshop
    ) -> None:
        file = sources.plain_name(name)
        said = self.compile(workshop, file, OBJECT, *(f"-Wno-error={it}" for it in _TOLERATED))
        if not said.succeeded:
            raise diagnose(said.text, file, name)

    def stub(self, problem: Problem) -> str:
        return sources.filled(Path(__file__).with_name("program.c.txt"))


LANGUAGE = C()
