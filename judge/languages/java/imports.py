"""Add default imports, such as `java.util.*`, to a Java file. The file's own imports win."""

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
# This empty comment marks the end of the added imports, so that errors can be shown without them.
_END = "/**/"
_ADDED = re.compile(rf"({re.escape(_PREDEFINED)}.*?{re.escape(_END)})(.*\n)( *)")


class ImportingFile:
    """A Java file with the default imports added, and those that settle clashes with its own."""

    def __init__(self, text: str) -> None:
        text = _JAVAFX.sub(_OWN_PACKAGE, text)
        code = sources.code_only(text)
        place = package.end() if (package := _PACKAGE_LINE.match(code)) else 0
        self._head, self._rest = text[:place], text[place:]
        self._added_packages = set(_PACKAGES) - set(re.findall(r"\bimport\s+([\w.]+)\.\*", code))
        self._preferred: set[str] = set()

    def text(self) -> str:
        """Return the file's text with the imports added, keeping its line numbers."""
        preferred = "".join(f"import {name}; " for name in sorted(self._preferred))
        return f"{self._head}{_PREDEFINED}{preferred}{_END}{self._rest}"

    def settle_clashes(self, path: str, errors: str) -> int:
        """Import by name the classes that default imports made ambiguous. Return how many."""
        before = len(self._preferred)
        for file, *classes in _CLASH.findall(errors):
            meant = [cls for cls in classes if cls.rpartition(".")[0] not in self._added_packages]
            if file == path and len(meant) == 1:
                self._preferred.update(meant)
        return len(self._preferred) - before


def hide_added(errors: str) -> str:
    """Remove the added imports from the source lines that javac quotes, and realign its carets."""
    return _ADDED.sub(lambda match: match[2] + match[3].removeprefix(" " * len(match[1])), errors)
