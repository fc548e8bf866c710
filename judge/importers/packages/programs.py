"""Work out the language and the main file of a program in a package."""

import ast
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass

from judge.files.python_syntax import parse_python
from judge.languages.catalogue import Catalogue
from judge.model.diagnostic import InputError, quoted
from judge.workspace.language_entries import LANGUAGES_FILE

_SUFFIXES = {
    "c": (".c",),
    "cpp": (".cpp", ".cc", ".cxx", ".c++", ".C"),
    "go": (".go",),
    "java": (".java",),
    "javascript": (".js",),
    "python3": (".py", ".py3"),
    "rust": (".rs",),
    "typescript": (".ts",),
}
"""The source suffixes of each built-in language, keyed by Kattis's name for the language."""
_LANGUAGES = (
    "The languages are Python 3, C, C++, Java, JavaScript, TypeScript, Rust and Go."
    f" The workspace's {LANGUAGES_FILE} can add others."
)
_ENTRY_POINTS = ("__main__.py", "main.py", "main.js", "Main.java")
_MAIN = {
    "c": re.compile(rb"\bmain\s*\("),
    "cpp": re.compile(rb"\bmain\s*\("),
    "go": re.compile(rb"\bfunc\s+main\s*\("),
    "java": re.compile(rb"\bvoid\s+main\s*\("),
    "javascript": re.compile(rb"\brequire\s*\(\s*['\"]\./"),
    "python3": re.compile(rb"__main__"),
    "rust": re.compile(rb"\bfn\s+main\s*\("),
}
_ANY_MAIN = re.compile(rb"\bmain\b")
_PYTHON_2_NAMES = frozenset({"raw_input", "xrange"})


@dataclass(frozen=True, slots=True)
class Language:
    """A language that the workspace can run, by Kattis's name or that in `languages.yaml`."""

    name: str
    suffixes: tuple[str, ...]

    def sources(self, files: Mapping[str, bytes]) -> list[str]:
        return [name for name in files if name.endswith(self.suffixes)]


@dataclass(frozen=True, slots=True)
class ProgramFiles:
    language: Language
    main: str
    files: Mapping[str, bytes]
    """The content of each file, keyed by its path within the program."""

    def judgeable(self, catalogue: Catalogue) -> "ProgramFiles":
        """Return a copy in which source files have suffixes that the judge recognises."""
        usual, code = self.language.suffixes[0], self.language.sources(self.files)
        unknown = (name for name in code if not catalogue.language_of(name))
        names = {name: posixpath.splitext(name)[0] + usual for name in unknown}
        if self.main in names or self.main not in code:
            names[self.main] = self.main + usual  # Appended, since the usual name may be taken.
        files = {names.get(name, name): data for name, data in self.files.items()}
        return ProgramFiles(self.language, names.get(self.main, self.main), files)


def find_language(files: Mapping[str, bytes], catalogue: Catalogue, declared: str = "") -> Language:
    """Return the language that a package declares for a program, or else that of its files."""
    known = {name: Language(name, suffixes) for name, suffixes in _SUFFIXES.items()}
    for entry in catalogue.entries:
        known[entry.name] = Language(entry.name, _SUFFIXES.get(entry.name, ()) + entry.suffixes)
    if name := "python3" if declared == "python3numpy" else declared:
        if name not in known:
            raise InputError(f"its language, {quoted(declared)}, is not supported", help=_LANGUAGES)
        return known[name]
    # A shared suffix keeps Kattis's name for its language, by which `include/` is arranged.
    by_suffix = {suffix: name for name in reversed(known) for suffix in known[name].suffixes}
    suffixes = sorted({posixpath.splitext(name)[1] for name in files})
    names = {by_suffix[suffix] for suffix in suffixes if suffix in by_suffix}
    if not names:
        kinds = " and ".join(filter(None, suffixes))
        cause = f"the language of {kinds} files is not supported" if kinds else "it has no source"
        raise InputError(cause, help=_LANGUAGES)
    if len(names) > 1:
        raise InputError(f"it mixes the languages {' and '.join(sorted(names))}")
    return known[names.pop()]


def to_program(
    files: Mapping[str, bytes], language: Language, entry_point: str = "", fallback: str = ""
) -> ProgramFiles:
    """Choose a program's main file, or raise InputError. `fallback` is the default choice."""
    names = language.sources(files) or list(files)
    if language.name == "python3" and any(_is_python_2(files[name]) for name in names):
        raise InputError("Python 2 is not supported", help=_LANGUAGES)
    for candidates in (
        [name for name in names if entry_point in (name, posixpath.splitext(name)[0])],
        names,
        [name for name in _ENTRY_POINTS if name in names][:1],
        [fallback] if fallback and language.name in ("python3", "javascript") else [],
        [name for name in names if has_main(language.name, files[name])],
        [fallback] if fallback else [],
    ):
        if len(candidates) == 1:
            return ProgramFiles(language, candidates[0], files)
    raise InputError("it is not clear which of its files is the main one")


def has_main(language: str, code: bytes) -> bool:
    return bool(_MAIN.get(language, _ANY_MAIN).search(code))


def _is_python_2(data: bytes) -> bool:
    """Whether source is Python 2, by its shebang, `print` statements or Python 2 builtins."""
    if re.match(rb"#!.*(python2|pypy2)", data):
        return True
    if re.match(rb"#!.*(python3|pypy3)", data):
        return False
    try:
        nodes = list(ast.walk(parse_python(data)))
    except SyntaxError:
        return bool(re.search(rb"(?m)(^|[:;])[ \t]*print[ \t]+[^\s(=]", data))
    except (ValueError, RecursionError, MemoryError):
        return False
    names = [node for node in nodes if isinstance(node, ast.Name) and node.id in _PYTHON_2_NAMES]
    bound = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    bound |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    return any(node.id not in bound for node in names)
