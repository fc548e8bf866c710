"""The imports that are predefined for a Java file, and that give way to its own."""

import re

from judge.languages import sources

_OWN_PACKAGE = "judge_driver.predefined"
_PACKAGES = (
    *("java.io", "java.math", "java.util", "java.util.function", "java.util.stream"),
    _OWN_PACKAGE,
)
_JAVAFX = re.compile(r"\bjavafx\.util(?=\.(?:Pair\b|\*))")
_PREDEFINED = "".join(f"import {package}.*; " for package in _PACKAGES)
_PACKAGE_LINE = re.compile(r"\s*package\s[\w.\s$]*;")
_CLASH = re.compile(
    r"^(.*?):\d+: error: reference to .* is ambiguous\n.*\n.*\n"
    r" +both [\w@ ]+ ([\w.$]+) in \S+ and [\w@ ]+ ([\w.$]+) in \S+ match",
    re.MULTILINE,
)
# An empty comment ends what was added, so that it can be told from the file's own imports.
_END = "/**/"
_ADDED = re.compile(rf"({re.escape(_PREDEFINED)}.*?{re.escape(_END)})(.*\n)( *)")


class ImportingFile:
    def __init__(self, text: str) -> None:
        text = _JAVAFX.sub(_OWN_PACKAGE, text)
        code = sources.code_only(text)
        place = package.end() if (package := _PACKAGE_LINE.match(code)) else 0
        self._head, self._rest = text[:place], text[place:]
        own = re.findall(r"\bimport\s+([\w.]+)\.\*", code)
        self._added_packages = set(_PACKAGES).difference(own)
        self._preferred: set[str] = set()

    def text(self) -> str:
        """Return the file with the imports added, moving no line."""
        preferred = "".join(f"import {name}; " for name in sorted(self._preferred))
        return f"{self._head}{_PREDEFINED}{preferred}{_END}{self._rest}"

    def settle_clashes(self, path: str, errors: str) -> int:
        """Import by name each class that a predefined one made ambiguous. Count the new ones."""
        before = len(self._preferred)
        for file, *classes in _CLASH.findall(errors):
            own = [it for it in classes if it.rpartition(".")[0] not in self._added_packages]
            if file == path and len(own) == 1:
                self._preferred.update(own)
        return len(self._preferred) - before


def left_out(errors: str) -> str:
    """Take the added imports from the lines that javac quotes, and move its marks to match."""
    return _ADDED.sub(lambda found: found[2] + found[3].removeprefix(" " * len(found[1])), errors)
