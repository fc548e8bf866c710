"""Compile a file in whichever standard of its language accepts it.

An attempt takes as long as reading the headers, so one that is sure to fail is left out.
"""

import re
from collections.abc import Callable
from functools import cache

USUAL = {"c": "gnu17", "c++": "gnu++2a"}
# In the order of preference. `2a` and `2b` are 20 and 23, in the spelling that all compilers know.
_OTHERS = {
    "c": ("gnu2x", "c11", "gnu89"),
    "c++": ("gnu++17", "gnu++14", "gnu++11", "gnu++98", "gnu++2b", "c++2a"),
}
# An error that both of these neighbours report is one in the standard between them too.
_NEIGHBOURS = {"gnu++17": ("gnu++14", "gnu++2a"), "gnu++11": ("gnu++98", "gnu++14")}
# What the compilers of their day let pass.
_LENIENT = {"c": (), "c++": ("-fpermissive", "-Wno-narrowing")}

_ERROR = re.compile(r"^(.*\berror: .*?)(?:; did you mean .*)?$", re.MULTILINE)
_NEEDS_LENIENCE = re.compile("-fpermissive|narrow")
# C++23 mends none of these. Compilers take its new syntax in C++20 too, or say that it is needed.
_NOT_FOR_WANT_OF_23 = re.compile(
    "error: (?:expected |stray |missing terminating|redecl|redefin|conflicting|invalid conversion"
    "|invalid types|too (?:few|many) arguments|lvalue required|.*is ambiguous|.* private "
    "|.*No such file|.*file not found)"
)
# In GCC's words and in Clang's.
_UNKNOWN_NAME = re.compile(
    r"error: (?:'(\w+)' (?:was not declared in this scope$|is not a member of)"
    r"|.*(?:no member named|undeclared identifier) '(\w+)')"
)
_RESERVED_BY_GNU = re.compile(r"(?<![-/\w])(?:linux|unix|typeof)(?![-/\w])")


class Attempts:
    """One file's compilations. Each that succeeds is better than any that did before it."""

    def __init__(
        self,
        dialect: str,
        chosen: str | None,
        compile_: Callable[..., str],
        preprocess: Callable[[str], str],
    ) -> None:
        """`compile_` takes a standard and flags, and returns its errors. `chosen` is the user's."""
        self._preprocess, self._mentions = preprocess, cache(self._count_mentions)
        self._dialect, self._chosen, self._compile = dialect, chosen, compile_
        self.first_errors = compile_(chosen or USUAL[dialect])
        self._outputs = {USUAL[dialect]: self.first_errors}

    def succeed_otherwise(self) -> bool:
        """After the first attempt has failed, make the others until one succeeds."""
        if self._chosen:
            may_help = _NEEDS_LENIENCE.search(self.first_errors)
            return bool(may_help) and not self._compile(self._chosen, *_LENIENT[self._dialect])
        return any(self._may_help(it) and not self._output(it) for it in _OTHERS[self._dialect])

    def fewest_errors(self) -> str:
        """Return the output that is free of the errors which only the standard caused."""
        usual = set(errors_in(self.first_errors))
        closer = (it for it in self._outputs.values() if set() < set(errors_in(it)) < usual)
        return min(closer, key=lambda it: len(errors_in(it)), default=self.first_errors)

    def _output(self, standard: str) -> str:
        if standard not in self._outputs:
            flags, is_same = _LENIENT[self._dialect], self._lacks_the_same_name(standard)
            self._outputs[standard] = (
                self.first_errors if is_same else self._compile(standard, *flags)
            )
        return self._outputs[standard]

    def _lacks_the_same_name(self, standard: str) -> bool:
        """Whether the first error is an unknown name of which this standard says nothing more."""
        found = _UNKNOWN_NAME.search("".join(errors_in(self.first_errors)[:1]))
        if not found or self._dialect == "c":
            return False
        name = found[1] or found[2]
        return self._mentions(name, standard) == self._mentions(name, USUAL[self._dialect]) > 0

    def _count_mentions(self, name: str, standard: str) -> int:
        """This takes a tenth of the time of an attempt."""
        return len(re.findall(rf"\b{name}\b", self._preprocess(standard)))

    def _may_help(self, standard: str) -> bool:
        if standard in _NEIGHBOURS:
            older, newer = (errors_in(self._output(it)) for it in _NEIGHBOURS[standard])
            return set(older).isdisjoint(newer)
        if standard == "gnu++2b":
            return not any(map(_NOT_FOR_WANT_OF_23.search, errors_in(self.first_errors)[:1]))
        return standard != "c++2a" or bool(_RESERVED_BY_GNU.search(self.first_errors))


def errors_in(output: str) -> list[str]:
    """Return each error with its place, less any guess at a name, which the standard changes."""
    return _ERROR.findall(output)


def standard_flags(standard: str) -> tuple[str, ...]:
    return (f"-std={standard}",)
