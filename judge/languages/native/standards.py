"""Compile a C or C++ file in whichever language standard accepts it.

Each attempt rereads the headers, which is slow, so attempts that are sure to fail are skipped.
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
# If both neighbours of a standard report the same error, that standard would report it too.
_NEIGHBOURS = {"gnu++17": ("gnu++14", "gnu++2a"), "gnu++11": ("gnu++98", "gnu++14")}
# These flags accept code that older compilers accepted.
_LENIENT = {"c": (), "c++": ("-fpermissive", "-Wno-narrowing")}

_ERROR = re.compile(r"^(.*\berror: .*?)(?:; did you mean .*)?$", re.MULTILINE)
_WAS_WARNING = re.compile(r" \[-Werror\b[^]]*\]$")
_NEEDS_LENIENCE = re.compile("-fpermissive|narrow")
# C++23 fixes none of these errors. Compilers accept its syntax in C++20, or say that it is needed.
_NOT_FIXED_BY_23 = re.compile(
    "error: (?:expected |stray |missing terminating|redecl|redefin|conflicting|invalid conversion"
    "|invalid types|too (?:few|many) arguments|lvalue required|.*is ambiguous|.* private "
    "|.*No such file|.*file not found)"
)
# An undeclared name, as GCC and Clang report it.
_UNKNOWN_NAME = re.compile(
    r"error: (?:'(\w+)' (?:was not declared in this scope$|is not a member of)"
    r"|.*(?:no member named|undeclared identifier) '(\w+)')"
)
_RESERVED_BY_GNU = re.compile(r"(?<![-/\w])(?:linux|unix|typeof)(?![-/\w])")


class Attempts:
    """Compiles one file: in the preferred standard when created, and in others on request."""

    def __init__(
        self,
        dialect: str,
        chosen: str | None,
        compile_: Callable[..., str],
        preprocess: Callable[[str], str],
    ) -> None:
        """`compile_(standard, *flags)` returns the errors. `chosen` is the user's standard."""
        self._preprocess, self._mentions = preprocess, cache(self._count_mentions)
        self._dialect, self._chosen, self._compile = dialect, chosen, compile_
        self.first_errors = compile_(chosen or USUAL[dialect])
        self._outputs = {USUAL[dialect]: self.first_errors}

    def succeed_otherwise(self) -> bool:
        """Retry a failed file with other standards or lenient flags. Return whether one works."""
        errors = errors_in(self.first_errors)
        if errors and all(map(_WAS_WARNING.search, errors)):
            return False  # The standard fits the file. Another would only evade `-Werror`.
        if self._chosen:
            may_help = _NEEDS_LENIENCE.search(self.first_errors)
            return bool(may_help) and not self._compile(self._chosen, *_LENIENT[self._dialect])
        return any(self._may_help(std) and not self._output(std) for std in _OTHERS[self._dialect])

    def fewest_errors(self) -> str:
        """Return the compiler output with the fewest errors, of attempts that added no new ones."""
        usual = set(errors_in(self.first_errors))
        subsets = (text for text in self._outputs.values() if set() < set(errors_in(text)) < usual)
        return min(subsets, key=lambda text: len(errors_in(text)), default=self.first_errors)

    def _output(self, standard: str) -> str:
        if standard not in self._outputs:
            if self._lacks_the_same_name(standard):
                self._outputs[standard] = self.first_errors
            else:
                self._outputs[standard] = self._compile(standard, *_LENIENT[self._dialect])
        return self._outputs[standard]

    def _lacks_the_same_name(self, standard: str) -> bool:
        """Whether the first error is an undeclared name that `standard` also lacks."""
        unknown = _UNKNOWN_NAME.search("".join(errors_in(self.first_errors)[:1]))
        if not unknown or self._dialect == "c":
            return False
        name = unknown[1] or unknown[2]
        return self._mentions(name, standard) == self._mentions(name, USUAL[self._dialect]) > 0

    def _count_mentions(self, name: str, standard: str) -> int:
        """Count a name in the preprocessed file, which takes a tenth of the time of compiling."""
        return len(re.findall(rf"\b{name}\b", self._preprocess(standard)))

    def _may_help(self, standard: str) -> bool:
        """Whether compiling in `standard` could fix the errors that have been seen so far."""
        if standard in _NEIGHBOURS:
            older, newer = (errors_in(self._output(other)) for other in _NEIGHBOURS[standard])
            return set(older).isdisjoint(newer)
        if standard == "gnu++2b":
            return not any(map(_NOT_FIXED_BY_23.search, errors_in(self.first_errors)[:1]))
        return standard != "c++2a" or bool(_RESERVED_BY_GNU.search(self.first_errors))


def errors_in(output: str) -> list[str]:
    """Return the error lines of compiler output, less "did you mean", which varies by standard."""
    return _ERROR.findall(output)


def standard_flags(standard: str) -> tuple[str, ...]:
    return (f"-std={standard}",)
