"""Read a loose file together with the code beside it that it includes or imports."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from judge.files.reading import read_source
from judge.languages import sources
from judge.languages.catalogue import BUILT_IN, language_of
from judge.loose.pairs import files_in
from judge.model.diagnostic import InputError, Location
from judge.model.source import Source, SourceFile

_MAX_FILES = 2000
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]', re.MULTILINE)
_PYTHON_IMPORT = re.compile(r"(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.M)
_JAVASCRIPT_IMPORT = re.compile(r"""\b(?:require\(|from|import\(?)\s*["'](\.\.?/[^"'\n]+)["']""")
_RUST_MODULE = re.compile(r"\bmod\s+(\w+)\s*;")
_RUST_PATH = re.compile(r'(?:\binclude!\(|#\[path\s*=)\s*"([^"\n]+)"')


def read_with_neighbours(file: Path, withheld: Collection[Path] = ()) -> Source:
    """Read a file, and all the code that it leads to.

    Data files are never taken. `withheld` names the code that holds answers, such as tests.
    """
    secret = set(map(os.path.realpath, withheld))
    main = Path(os.path.abspath(file))
    named_by = _NAMED_BY.get(language_of(main.name) or "", lambda *_: ())
    files = {main: read_code(file)}
    pending = [main]
    while pending:
        path = pending.pop()
        for named in named_by(files[path].text, path, main.parent):
            named = Path(os.path.normpath(named))
            if named not in files and _is_code(named) and os.path.realpath(named) not in secret:
                files[named] = read_code(named)
                pending.append(named)
        if len(files) > _MAX_FILES:
            raise InputError(f"it leads to more than {_MAX_FILES:,} files", Location(str(file)))
    top = Path(os.path.commonpath([path.parent for path in files]))
    first, *others = (SourceFile(str(path.relative_to(top)), files[path].data) for path in files)
    if top == main.parent:
        return Source(first, tuple(others))
    folder = top.name or "root"
    return Source(SourceFile(f"{folder}/{first.name}", first.data), tuple(others), folder)


def read_code(path: Path) -> SourceFile:
    """Read one file of code. Raise InputError, with the path as its place, if that fails."""
    try:
        return read_source(str(path), path.name)
    except InputError as error:
        raise error.at(str(path)) from None


def _is_code(path: Path) -> bool:
    """Whether a file is code by its real name, or is a header with no suffix, as `atcoder/all`."""
    name = os.path.basename(os.path.realpath(path))
    if BUILT_IN.is_code(name):
        return os.path.isfile(path)
    try:
        return "." not in name and bool(_INCLUDE.search(read_code(path).text))
    except InputError:  # `#include <queue>` may name a folder, or a large executable.
        return False


def _included(code: str, path: Path, top: Path) -> Iterator[Path]:
    for name in _INCLUDE.findall(code):
        yield from (folder / name for folder in (path.parent, top) if not os.path.isabs(name))
    if not language_of(path.name):  # A header's functions may be defined in a file of its name.
        yield from (path.with_suffix(suffix) for suffix in (".c", ".cc", ".cpp") if path.suffix)


def _python_modules(code: str, path: Path, top: Path) -> Iterator[Path]:
    for package, modules in _PYTHON_IMPORT.findall(code):
        for name in [package] if package else re.findall(r"(?:^|,)\s*(\w+)", modules):
            yield top / f"{name}.py"
            if os.path.isdir(top / name):
                yield from (file for file in files_in(top / name) if file.suffix == ".py")


def _java_classes(code: str, path: Path, top: Path) -> Iterator[Path]:
    code = sources.code_only(code)
    declared = set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", code))
    used = set(re.findall(r"\b[A-Z]\w*", code)) - declared
    packages = re.findall(r"\bimport\s+([\w.]+)\.\*", code)
    for folder in (path.parent, *(top.joinpath(*name.split(".")) for name in packages)):
        yield from (folder / f"{name}.java" for name in sorted(used))
    for name in re.findall(r"\bimport\s+(?:static\s+)?([\w.]*?\b[A-Z]\w*)", code):
        yield top / f"{name.replace('.', '/')}.java"


def _javascript_modules(code: str, path: Path, top: Path) -> Iterator[Path]:
    for name in _JAVASCRIPT_IMPORT.findall(code):
        yield from (path.parent / f"{name}{end}" for end in ("", ".js", "/index.js"))


def _typescript_modules(code: str, path: Path, top: Path) -> Iterator[Path]:
    yield from _javascript_modules(code, path, top)
    for name in _JAVASCRIPT_IMPORT.findall(code):  # `./a.js` may stand for `./a.ts`.
        yield from (path.parent / (name.removesuffix(".js") + end) for end in (".ts", "/index.ts"))


def _rust_modules(code: str, path: Path, top: Path) -> Iterator[Path]:
    yield from (path.parent / name for name in _RUST_PATH.findall(code))
    for name in _RUST_MODULE.findall(code):
        for folder in (path.parent, path.with_suffix("")):
            yield from (folder / f"{name}.rs", folder / name / "mod.rs")


_NAMED_BY: dict[str, Callable[[str, Path, Path], Iterable[Path]]] = {
    "c": _included,
    "cpp": _included,
    "python": _python_modules,
    "java": _java_classes,
    "javascript": _javascript_modules,
    "typescript": _typescript_modules,
    "rust": _rust_modules,
}
"""For each language, what yields the paths that a file's code may name, from the main folder."""
