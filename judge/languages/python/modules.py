"""Compile a Python program's other modules: its own, and the libraries granted to it."""

import sys
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from judge.languages.catalogue import language_of
from judge.languages.language import CompileError
from judge.languages.python.compiling import Compiled, compile_file
from judge.model.settings import PythonSettings
from judge.model.source import Source, SourceFile


@dataclass(frozen=True, slots=True)
class Module:
    compiled: Compiled
    is_package: bool
    is_imported: bool
    """Whether `import` statements lead from the main file to it, or to its package."""


def compile_modules(source: Source, main: Compiled, settings: PythonSettings) -> dict[str, Module]:
    """A draft that does not compile is left out, unless the program imports it."""
    files, settings = _by_module(source), replace(settings, ignore_top_level_errors=False)
    compiled, errors = dict[str, Compiled](), dict[str, CompileError]()
    for name, file in files.items():
        try:
            compiled[name] = compile_file(file.name, file.data, False, settings)
        except CompileError as error:
            errors[name] = _blamed(error, file)
    imported = _imported(main, compiled)
    for name, failure in errors.items():
        if files[name].is_library or name in imported:
            raise failure
    packages = set(map(_top, imported))
    return {
        name: Module(it, PurePosixPath(files[name].name).stem == "__init__", _top(name) in packages)
        for name, it in compiled.items()
    }


def _imported(main: Compiled, modules: dict[str, Compiled]) -> set[str]:
    """Return all that is imported. A package's modules may import each other by relative names."""
    imported, seen = set(main.imports), set[str]()
    while packages := set(map(_top, imported)) - seen:
        seen |= packages
        imported.update(*(it.imports for name, it in modules.items() if _top(name) in packages))
    return imported


def _by_module(source: Source) -> dict[str, SourceFile]:
    """As in Python, a folder of modules is a package even without `__init__.py`."""
    files = source.companions + (source.own_files[:1] if source.folder else ())
    beside_main = PurePosixPath(source.entry).parent
    paths = {PurePosixPath(it.name): it for it in files if language_of(it.name) == "python"}
    paths |= {
        path.relative_to(beside_main): file
        for path, file in paths.items()
        if path.is_relative_to(beside_main)
    }
    implied = {
        folder / "__init__.py": SourceFile(f"{folder}/__init__.py", b"")
        for path in paths
        for folder in path.parents[:-1]
        if folder.parts[0] not in sys.stdlib_module_names
        and folder.with_name(f"{folder.name}.py") not in paths
    }
    return {
        ".".join(path.with_suffix("").parts).removesuffix(".__init__"): file
        for path, file in (implied | paths).items()
    }


def _blamed(error: CompileError, file: SourceFile) -> CompileError:
    if not file.is_library:
        return CompileError(error.message, error.line, error.details, file.name)
    message = f"{error.message}, in the library {file.name} at line {error.line}"
    return CompileError(message, None, error.details)


def _top(module: str) -> str:
    return module.partition(".")[0]
