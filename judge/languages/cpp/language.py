"""C++ solutions are compiled as they stand, and with more help if that fails."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from judge.languages import installed, naming, sources, wire
from judge.languages.cpp import calls, library, locating, spelling
from judge.languages.language import BuildFolder, CompileError
from judge.languages.native.compiler import Compiler
from judge.languages.native.language import OBJECT, Native, main_path
from judge.languages.native.standards import errors_in, standard_flags
from judge.model.kinds import Call, Called
from judge.model.settings import LanguageSettings
from judge.model.source import Source
from judge.model.types import LINKED

_HERE = Path(__file__).parent
_UNIT, _CALLER = "_judge.cpp", "_judge/caller.hpp"
_WITH_BOILERPLATE = ("-include", "_judge/boilerplate.hpp")
_SPARE_LIBRARY = b'#define JUDGE_SPARE_LIBRARY\n#include "../../boilerplate.hpp"\n'
_HAS_BOILERPLATE = re.compile(r"\s*#\s*include\s*<bits/stdc\+\+\.h>\s*using namespace std;")
# Each in GCC's words and in Clang's.
_LACKS_A_NAME = re.compile(
    "error: .*(?:not (?:been )?declared|does not name a|not a member of|incomplete type"
    "|not a template|undeclared|no (?:template|member|type) named|unknown type|undefined template"
    "|bits/stdc)"
)
_CLASHES = re.compile(".*(?:ambiguous|redeclared|redefinition|conflicts)")


class Cpp(Native):
    dialect, flags_variable = "c++", "CXXFLAGS"

    def find_compiler(self) -> Compiler | None:
        return Compiler.find("CXX", self.flags_variable, ("g++", "clang++", "c++"))

    def requirement(self) -> str:
        return installed.advice("CXX", "a C++ compiler (g++ or clang++)")

    def build_driver(self, folder: BuildFolder) -> None:
        for file in ("calling.cpp", "walking.cpp", "driver.hpp"):
            folder.write(file, (_HERE / file).read_bytes())
        super().build_driver(folder)

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        if errors := self._compile_main(source, self.write_files(source, folder), "", [], folder):
            raise self.error(errors, source)
        self.link(source, folder)

    def build_function(
        self, source: Source, called: Called, settings: LanguageSettings, folder: BuildFolder
    ) -> None:
        text = self.write_files(source, folder, is_called=True)
        code = sources.code_only(text)
        caller = calls.caller(code, called)
        nodes = _predefined_nodes(code, source, called)
        if errors := self._compile_main(source, text, caller or "", nodes, folder):
            error = self.error(errors, source)
            if _is_in_caller(errors):
                message = calls.why_not_callable(code, called, errors)
                raise CompileError(message, None, error.details)
            raise error
        if not caller:
            raise CompileError(naming.no_such_function(called, called.functions[0]))
        self.link(source, folder)

    def error(self, errors: str, source: Source) -> CompileError:
        error = super().error(errors, source)
        if not error.message.startswith("expected identifier before 'this'"):
            return error
        message = f"{error.message}; for `this auto`, set $CXX to GCC 14, Clang 18 or later"
        return CompileError(message, error.line, error.details, error.file)

    def request(self, called: Called, calls: Sequence[Call]) -> bytes:
        return wire.encode(called, calls)

    def program_stub(self) -> str:
        return sources.filled(_HERE / "program.cpp.txt")

    def function_stub(self, called: Called, settings: LanguageSettings) -> str:
        return spelling.stub(called)

    def _compile_main(
        self, source: Source, text: str, caller: str, nodes: list[str], folder: BuildFolder
    ) -> str:
        """Make `OBJECT` from the main file and `caller`. Return the compiler's errors, if any."""
        file, code = main_path(source), sources.code_only(text)
        for header in ("boilerplate.hpp", *calls.HEADERS, *nodes):
            folder.write(f"_judge/{header}", (_HERE / header).read_bytes())
        # Clang's library has no such header. This one is found only if the compiler's is not.
        folder.write("_judge/spare/bits/stdc++.h", _SPARE_LIBRARY)
        folder.write(_CALLER, caller.encode())
        included = [*(f"_judge/{header}" for header in nodes), file, _CALLER]
        folder.write(_UNIT, "".join(f'#include "{it}"\n' for it in included).encode())
        return self._compile_unit(folder, code, bool(caller))

    def _compile_unit(self, folder: BuildFolder, code: str, is_called: bool) -> str:
        """Return the compiler's errors, or nothing once the unit has compiled.

        The whole library takes seconds to read and takes names that a solution may use, so it is
        added only when it is missed.
        """
        flags_of = _flags_beside_caller if is_called else standard_flags
        spare = ("-idirafter", "_judge/spare")
        attempt = partial(self.attempt, folder, _UNIT, OBJECT, *spare, flags_of=flags_of)
        is_bare = library.is_bare(code)
        first = library.library_flags(self, folder) if is_bare or library.comes_first(code) else ()
        series = [attempt(*first, *_WITH_BOILERPLATE * is_bare)]
        errors = series[0].first_errors
        if _LACKS_A_NAME.search(errors) and not is_bare and not _HAS_BOILERPLATE.match(code):
            completed = attempt(*library.library_flags(self, folder), *_WITH_BOILERPLATE)
            if set(errors_in(errors)).difference(errors_in(completed.first_errors)):
                series.append(completed)
        if not series[-1].first_errors or any(it.succeed_otherwise() for it in series):
            return ""
        errors = series[-1].fewest_errors()
        has_clashed = _CLASHES.match(errors.partition("error: ")[2])
        return series[0].fewest_errors() if has_clashed else errors


def _predefined_nodes(code: str, source: Source, called: Called) -> list[str]:
    """Return the headers of the nodes that are needed, and that no file of the solution defines."""
    needed = [tag.value for tag in LINKED if tag.value in code or tag in naming.node_tags(called)]
    others = (sources.code_only(it.text) for it in source.companions if needed)
    codes = [code, *others]
    return [f"{it}.hpp" for it in needed if not any(locating.defines_type(x, it) for x in codes)]


def _flags_beside_caller(standard: str) -> tuple[str, ...]:
    """The caller is C++11, so C++98 gets that language with its own library."""
    if standard.endswith(("98", "03")):
        return "-std=gnu++11", "-U__cplusplus", "-D__cplusplus=199711L"
    return standard_flags(standard)


def _is_in_caller(errors: str) -> bool:
    first_error = re.search(r"^(.*?):\d+:\d+: (?:fatal )?error: ", errors, re.MULTILINE)
    return bool(
        first_error and first_error[1].endswith((_CALLER, *map("_judge/{}".format, calls.HEADERS)))
    )


LANGUAGE = Cpp()
