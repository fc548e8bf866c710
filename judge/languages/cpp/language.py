"""Build C++ solutions: as written, or with the whole standard library included if they need it."""

import re
from pathlib import Path

from judge.languages import naming, sources, wire
from judge.languages.catalogue import language_in
from judge.languages.cpp import calls, locating, spelling
from judge.languages.language import (
    BuildFolder,
    CompileError,
    Precompilation,
    TransientCompileError,
)
from judge.languages.native.language import OBJECT, Native, main_path
from judge.languages.native.standards import Attempts, errors_in, standard_flags
from judge.model.kinds import Called
from judge.model.settings import LanguageSettings, Variant
from judge.model.source import Source
from judge.model.types import LINKED

_HERE = Path(__file__).parent
_CALLER = "_judge/caller.hpp"
# This ends the main file. The condition is for a file that includes itself, and `#line` keeps an
# error in the caller from being traced to the solution.
_INCLUDE_CALLER = (
    f'\n\n#if !__INCLUDE_LEVEL__\n#line 1 "_judge.cpp"\n#include "{_CALLER}"\n#endif\n'
)
_WITH_BOILERPLATE = ("-include", "_judge/boilerplate.hpp")
_NO_WARNINGS = b"#pragma GCC system_header\n"
"""The first line of the judge's own headers, so that the user's `-Werror` does not fail them."""
_SPARE_LIBRARY = b'#define JUDGE_SPARE_LIBRARY\n#include "../../boilerplate.hpp"\n'
_HAS_BOILERPLATE = re.compile(r"\s*#\s*include\s*<bits/stdc\+\+\.h>\s*using namespace std;")
_LIBRARY, _PRECOMPILED = "_judge/library.hpp", "library.gch"
_LIBRARY_TEXT = b"#include <bits/stdc++.h>\n"
# Only a first line can be precompiled: an earlier macro or pragma could change the library.
_LIBRARY_FIRST = re.compile(r"\s*#[ \t]*include[ \t]*<bits/stdc\+\+\.h>")
# The errors for a missing name and for a name that clashes, as GCC and Clang report them.
_LACKS_A_NAME = re.compile(
    "error: .*(?:not (?:been )?declared|does not name a|not a member of|incomplete type"
    "|not a template|undeclared|no (?:template|member|type) named|unknown type|undefined template"
    "|bits/stdc)"
)
_CLASHES = re.compile(".*(?:ambiguous|redeclared|redefinition|conflicts)")


class Cpp(Native):
    dialect, compiler_variable, flags_variable = "c++", "CXX", "CXXFLAGS"
    compiler_names = ("g++", "clang++", "c++")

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
        # An unclosed block would swallow the caller, and the errors would be reported there.
        seems_unclosed = code.count("{") > code.count("}")
        if seems_unclosed and (errors := self._compile_main(source, text, "", nodes, folder)):
            raise self.error(errors, source)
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

    request = staticmethod(wire.encode)

    def program_stub(self) -> str:
        return sources.filled(_HERE / "program.cpp.txt")

    def function_stub(self, called: Called, settings: LanguageSettings) -> str:
        return spelling.stub(called)

    def _compile_main(
        self, source: Source, text: str, caller: str, nodes: list[str], folder: BuildFolder
    ) -> str:
        """Compile the main file and `caller` into `OBJECT`. Return any compiler errors."""
        file, code = main_path(source), sources.code_only(text)
        for header in ("boilerplate.hpp", *calls.HEADERS, *nodes):
            folder.write(f"_judge/{header}", _NO_WARNINGS + (_HERE / header).read_bytes())
        # Clang's libc++ has no <bits/stdc++.h>. `-idirafter` finds this one only as a fallback.
        folder.write("_judge/spare/bits/stdc++.h", _SPARE_LIBRARY)
        folder.write(_CALLER, _NO_WARNINGS + caller.encode())
        folder.write(file, (text + _INCLUDE_CALLER if caller else text).encode("latin-1"))
        return self._compile_unit(folder, file, code, nodes, bool(caller))

    def _compile_unit(
        self, folder: BuildFolder, file: str, code: str, nodes: list[str], is_called: bool
    ) -> str:
        """Compile the translation unit. Return the compiler's errors, or "" on success.

        The whole standard library takes seconds to read, and declares names that a solution may
        use itself. So it is added only if the code includes nothing, or fails for a missing name.
        """
        flags_of = _flags_with_caller if is_called else standard_flags
        with_nodes = [flag for header in nodes for flag in ("-include", f"_judge/{header}")]

        def attempt(*with_library: str) -> Attempts:
            flags = (*with_library, *with_nodes, "-idirafter", "_judge/spare")
            return self.attempt(folder, file, OBJECT, *flags, flags_of=flags_of)

        is_bare = _is_bare(code)
        library = self._library_flags(folder) if _uses_whole_library(code) else ()
        tried = [attempt(*library, *(_WITH_BOILERPLATE if is_bare else ()))]
        errors = tried[0].first_errors
        if _LACKS_A_NAME.search(errors) and not is_bare and not _HAS_BOILERPLATE.match(code):
            with_library = attempt(*self._library_flags(folder), *_WITH_BOILERPLATE)
            if set(errors_in(errors)).difference(errors_in(with_library.first_errors)):
                tried.append(with_library)
        if not tried[-1].first_errors or any(attempts.succeed_otherwise() for attempts in tried):
            return ""
        errors = tried[-1].fewest_errors()
        has_clashed = _CLASHES.match(errors.partition("error: ")[2])
        return tried[0].fewest_errors() if has_clashed else errors

    def _library_flags(self, folder: BuildFolder) -> tuple[str, ...]:
        """Return the flags that make GCC include <bits/stdc++.h> first, precompiled if possible.

        GCC uses the `.gch` file if it exists and has matching options, in a third of the time.
        """
        if self.variant is not Variant.USUAL or not self.compiler.is_gcc:
            return ()
        folder.write(_LIBRARY, _LIBRARY_TEXT)
        wanted = Precompilation(_PRECOMPILED, self._make_gch, _gains_from_gch, pays_after=4)
        link = folder.path / f"{_LIBRARY}.gch"
        if not link.is_symlink() and (out := folder.precompiled(wanted)):
            link.symlink_to(out / _PRECOMPILED)
        return "-include", _LIBRARY

    def _make_gch(self, folder: BuildFolder) -> None:
        folder.write(_LIBRARY, _LIBRARY_TEXT)
        if errors := self.precompile(folder, _LIBRARY, f"out/{_PRECOMPILED}"):
            raise TransientCompileError(errors)


def _gains_from_gch(source: Source) -> bool:
    return language_in(source) == "cpp" and _uses_whole_library(sources.code_only(source.main.text))


def _uses_whole_library(code: str) -> bool:
    return bool(_LIBRARY_FIRST.match(code)) or _is_bare(code)


def _is_bare(code: str) -> bool:
    """Whether code uses the standard library without any `#include`, as on LeetCode."""
    uses_library = "std::" in code or re.search(r"\b(?:vector|string)\b", code)
    return bool(uses_library) and not re.search(r"#\s*include", code)


def _predefined_nodes(code: str, source: Source, called: Called) -> list[str]:
    """Return the headers for ListNode and TreeNode, where the solution needs but lacks them."""
    needed = [tag.value for tag in LINKED if tag.value in code or tag in naming.node_tags(called)]
    codes = [code, *(sources.code_only(file.text) for file in source.companions if needed)]
    defined = {name for name in needed if any(locating.defines_type(text, name) for text in codes)}
    return [f"{name}.hpp" for name in needed if name not in defined]


def _flags_with_caller(standard: str) -> tuple[str, ...]:
    """Return `-std` flags. The generated caller needs C++11, so C++98 keeps only its library."""
    if standard.endswith(("98", "03")):
        return "-std=gnu++11", "-U__cplusplus", "-D__cplusplus=199711L"
    return standard_flags(standard)


def _is_in_caller(errors: str) -> bool:
    first_error = re.search(r"^(.*?):\d+:\d+: (?:fatal )?error: ", errors, re.MULTILINE)
    caller_files = (_CALLER, *(f"_judge/{header}" for header in calls.HEADERS))
    return bool(first_error and first_error[1].endswith(caller_files))


LANGUAGE = Cpp()
