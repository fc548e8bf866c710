"""C++ solutions are compiled as they stand, and with more help if that fails."""

import re
from pathlib import Path

from judge.languages import installed, naming, sources
from judge.languages.cpp import calls
from judge.languages.language import CompileError, Workshop
from judge.languages.native.compiler import Compiler, diagnose
from judge.languages.native.language import OBJECT, Native
from judge.model.problem import Function, Problem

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

    def build_driver(self, workshop: Workshop) -> None:
        workshop.write("calling.cpp", (_HERE / "calling.cpp").read_bytes())
        super().build_driver(workshop)

    def compile_main(
        self, name: str, text: str, function: Function | None, workshop: Workshop
    ) -> None:
        file = sources.plain_name(name)
        code = sources.code_only(text)
        caller = calls.caller(code, function) if function else None
        for header in ("boilerplate.hpp", "call.hpp"):
            workshop.write(f"_judge/{header}", (_HERE / header).read_bytes())
        # Clang's library has no such header. This one is found only if the compiler's is not.
        workshop.write("_judge/spare/bits/stdc++.h", b'#include "../../boilerplate.hpp"\n')
        workshop.write(_CALLER, (caller or "").encode())
        workshop.write(_UNIT, f'#include "{file}"\n#include "{_CALLER}"\n'.encode())
        lacks_includes = "std::" in code or re.search(r"\b(?:vector|string)\b", code)
        is_bare = bool(lacks_includes) and not re.search(r"#\s*include", code)
        if complaint := self._compile_somehow(workshop, is_bare):
            error = diagnose(complaint, file, name)
            if function and _is_in_caller(complaint):
                message = f"cannot be called as {calls.declaration(function)}"
                raise CompileError(message, None, error.details)
            raise error
        if function and not caller:
            raise CompileError(naming.no_such_function(function))

    def stub(self, problem: Problem) -> str:
        if not (function := problem.function):
            return sources.filled(_HERE / "program.cpp.txt")
        owner, declaration = naming.class_names(function)[0], calls.declaration(function)
        return sources.filled(_HERE / "function.cpp.txt", owner=owner, declaration=declaration)

    def _compile_somehow(self, workshop: Workshop, is_bare: bool) -> str:
        """Return the compiler's complaint, or nothing once the unit has compiled.

        The whole library takes seconds to read and takes names that a solution may use, so it is
        added only when it is missed. Code that a later standard broke is tried as C++11.
        """

        def attempt(*flags: str) -> str:
            said = self.compile(workshop, _UNIT, OBJECT, "-idirafter", "_judge/spare", *flags)
            return "" if said.succeeded else said.text or "the compiler failed"

        flags = _WITH_BOILERPLATE if is_bare else ()
        complaints = [attempt(*flags)]
        if not is_bare and _LACKS_A_NAME.search(complaints[0]):
            complaints.append(attempt(*_WITH_BOILERPLATE))
        if not complaints[-1]:
            return ""
        for complaint, used in zip(complaints, (flags, _WITH_BOILERPLATE), strict=False):
            if _IS_OLD.search(complaint) and not attempt(*used, *_AS_OLD_CODE):
                return ""
        return complaints[0 if _CLASHES.match(complaints[-1].partition("error: ")[2]) else -1]


def _is_in_caller(complaint: str) -> bool:
    first_error = re.search(r"^(.*?):\d+:\d+: (?:fatal )?error: ", complaint, re.MULTILINE)
    return bool(first_error and "_judge/call" in first_error[1])


LANGUAGE = Cpp()
