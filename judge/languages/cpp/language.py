"""C++ solutions are compiled as they stand, and with more help if that fails."""

import re
from pathlib import Path

from judge.languages import installed, naming, sources, wire
from judge.languages.cpp import calls
from judge.languages.language import BuildFolder, CompileError
from judge.languages.native.compiler import Compiler, diagnose
from judge.languages.native.language import OBJECT, Native
from judge.model.kinds import Function
from judge.model.source import Source
from judge.model.types import Value

_HERE = Path(__file__).parent
_UNIT, _CALLER = "_judge.cpp", "_judge/caller.hpp"
_WITH_BOILERPLATE = ("-include", "_judge/boilerplate.hpp")
_AS_OLD_CODE = ("-std=gnu++11", "-fpermissive", "-Wno-narrowing")
# Each in GCC's words and in Clang's.
_LACKS_A_NAME = re.compile(
    "error: .*(?:not (?:been )?declared|does not name a|not a member of|incomplete type"
    "|not a template|undeclared|no (?:template|member|type) named|unknown type|undefined template"
    "|bits/stdc)"
)
_CLASHES = re.compile(".*(?:ambiguous|redeclared|redefinition|conflicts)")
_IS_OLD = re.compile(
    r"error: .*(?:ambiguous|ISO C\+\+|-fpermissive|narrow|redeclared as different|'gets'"
    r"|random_shuffle|auto_ptr|ary_function|'(?:concept|requires)'|operator>>)"
)


class Cpp(Native):
    dialect, standard = "c++", "gnu++2a"

    def find_compiler(self) -> Compiler | None:
        return Compiler.find("CXX", "CXXFLAGS", ("g++", "clang++", "c++"))

    def requirement(self) -> str:
        return installed.advice("CXX", "a C++ compiler (g++ or clang++)")

    def build_driver(self, folder: BuildFolder) -> None:
        folder.write("calling.cpp", (_HERE / "calling.cpp").read_bytes())
        super().build_driver(folder)

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        if errors := self._compile_main(source, self.write_files(source, folder), "", folder):
            raise diagnose(errors, sources.plain_name(source.main.name), source.main.name)
        self.link(source, folder)

    def build_function(self, source: Source, function: Function, folder: BuildFolder) -> None:
        text = self.write_files(source, folder, is_called=True)
        caller = calls.caller(sources.code_only(text), function)
        if errors := self._compile_main(source, text, caller or "", folder):
            error = diagnose(errors, sources.plain_name(source.main.name), source.main.name)
            if _is_in_caller(errors):
                message = f"cannot be called as {calls.declaration(function)}"
                raise CompileError(message, None, error.details)
            raise error
        if not caller:
            raise CompileError(naming.no_such_function(function))
        self.link(source, folder)

    def request(self, function: Function, args: tuple[Value, ...]) -> bytes:
        return wire.encode(function, args)

    def program_stub(self) -> str:
        return sources.filled(_HERE / "program.cpp.txt")

    def function_stub(self, function: Function) -> str:
        owner, declaration = naming.class_names(function)[0], calls.declaration(function)
        return sources.filled(_HERE / "function.cpp.txt", owner=owner, declaration=declaration)

    def _compile_main(self, source: Source, text: str, caller: str, folder: BuildFolder) -> str:
        """Make `OBJECT` from the main file and `caller`. Return the compiler's errors, if any."""
        file, code = sources.plain_name(source.main.name), sources.code_only(text)
        for header in ("boilerplate.hpp", "call.hpp"):
            folder.write(f"_judge/{header}", (_HERE / header).read_bytes())
        # Clang's library has no such header. This one is found only if the compiler's is not.
        folder.write("_judge/spare/bits/stdc++.h", b'#include "../../boilerplate.hpp"\n')
        folder.write(_CALLER, caller.encode())
        folder.write(_UNIT, f'#include "{file}"\n#include "{_CALLER}"\n'.encode())
        lacks_includes = "std::" in code or re.search(r"\b(?:vector|string)\b", code)
        is_bare = bool(lacks_includes) and not re.search(r"#\s*include", code)
        return self._compile_with_fallbacks(folder, is_bare)

    def _compile_with_fallbacks(self, folder: BuildFolder, is_bare: bool) -> str:
        """Return the compiler's errors, or nothing once the unit has compiled.

        The whole library takes seconds to read and takes names that a solution may use, so it is
        added only when it is missed. Code that a later standard broke is tried as C++11.
        """

        def attempt(*flags: str) -> str:
            output = self.compile(folder, _UNIT, OBJECT, "-idirafter", "_judge/spare", *flags)
            return "" if output.succeeded else output.text or "the compiler failed"

        flags = _WITH_BOILERPLATE if is_bare else ()
        attempts = [attempt(*flags)]
        if not is_bare and _LACKS_A_NAME.search(attempts[0]):
            attempts.append(attempt(*_WITH_BOILERPLATE))
        if not attempts[-1]:
            return ""
        for errors, used in zip(attempts, (flags, _WITH_BOILERPLATE), strict=False):
            if _IS_OLD.search(errors) and not attempt(*used, *_AS_OLD_CODE):
                return ""
        return attempts[0 if _CLASHES.match(attempts[-1].partition("error: ")[2]) else -1]


def _is_in_caller(errors: str) -> bool:
    first_error = re.search(r"^(.*?):\d+:\d+: (?:fatal )?error: ", errors, re.MULTILINE)
    return bool(first_error and "_judge/call" in first_error[1])


LANGUAGE = Cpp()
