"""Compile Python source without running it, and find out which modules it needs preloaded."""

import ast
import re
import sys
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePosixPath
from types import CodeType

from judge.languages.catalogue import language_of
from judge.languages.language import CompileError
from judge.languages.python.failures import PYTHON_2, SKIP
from judge.languages.python.prelude import Predefined, predefined_for
from judge.model.settings import PythonSettings
from judge.model.source import Source, SourceFile

# The launcher already has these, except `this` and `antigravity`, which act when imported.
_NEVER_PRELOADED = frozenset({"sys", "os", "time", "gc", "resource", "this", "antigravity"})
_IMPORTS = (ast.Import, ast.ImportFrom)
_ERROR_OF_PYTHON_2 = re.compile("Missing parentheses|multiple exception|parameters cannot be par")
_LINE_OF_PYTHON_2 = re.compile(r"""(?:^|: *)print +[\w"']| <> |\b\d+L\b|\bur["']|^raise \w+ *,""")


@dataclass(frozen=True, slots=True)
class Compiled:
    """A compiled file, with the modules to preload and the names to predefine for it."""

    code: CodeType
    imports: frozenset[str]
    may_recurse: bool
    predefined: Predefined


def compile_file(name: str, data: bytes, runs_as_main: bool, settings: PythonSettings) -> Compiled:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data, name)
            scoped = data
            if runs_as_main and settings.allow_function_body and not _compiles(tree):
                scoped = ast.unparse(tree := _as_function_body(tree)).encode()
            nodes = _walk(_statements(tree, runs_as_main))
            imports = {name for node in nodes if type(node) in _IMPORTS for name in _imported(node)}
            if settings.ignore_top_level_errors:
                _guard_statements(tree)
            code = compile(tree, name, "exec", dont_inherit=True, optimize=0)
            predefined = predefined_for(scoped, nodes, settings.prelude)
            imports |= {module for module, _ in predefined.values()}
    except SyntaxError as error:
        # Python fills `error.text` from any file on disk with this name, so it cannot be used.
        lines = data.splitlines()[(error.lineno or 0) - 1 : error.lineno or 0]
        source = b"".join(lines).strip()[:200].decode(errors="replace")
        details = f'  File "{name}", line {error.lineno}\n    {source}' if source else ""
        message = f"{type(error).__name__}: {error.msg}"
        if _ERROR_OF_PYTHON_2.search(message) or _LINE_OF_PYTHON_2.search(source):
            message += f"; {PYTHON_2}"
        raise CompileError(message, error.lineno, details) from None
    except ValueError as error:
        raise CompileError(f"SyntaxError: {error}") from None
    except (RecursionError, MemoryError):
        message = "the code is too large or too deeply nested for Python to compile"
        raise CompileError(message) from None
    wanted = (module for module in imports if module not in _NEVER_PRELOADED)
    preloaded = frozenset(module for module in wanted if "__main__" not in module)
    return Compiled(code, preloaded, _may_recurse(nodes), predefined)


def _compiles(tree: ast.Module) -> bool:
    try:
        compile(tree, "", "exec", dont_inherit=True)
    except SyntaxError:
        return False
    return True


def _as_function_body(tree: ast.Module) -> ast.Module:
    """Move a program into a function that it calls, where `return` and `nonlocal` are valid."""
    wrapped = ast.parse("def __program__(): pass\n__program__()")
    function = wrapped.body[0]
    assert isinstance(function, ast.FunctionDef)
    imports = [statement for statement in tree.body if isinstance(statement, _IMPORTS)]
    function.body += (statement for statement in tree.body if statement not in imports)
    wrapped.body[:0] = imports  # A function may not have `import *`.
    return wrapped


def _statements(tree: ast.Module, runs_as_main: bool) -> Iterator[ast.AST]:
    for statement in tree.body:
        if not runs_as_main and isinstance(statement, ast.If) and _tests_for_main(statement.test):
            yield from statement.orelse
        else:
            yield statement


def _walk(roots: Iterable[ast.AST]) -> list[ast.AST]:
    """Return the nodes that `ast.walk` would give, in a third of its time."""
    nodes = list(roots)
    for node in nodes:
        for name in node._fields:
            if type(value := getattr(node, name, None)) is list:
                nodes += [child for child in value if isinstance(child, ast.AST)]
            elif isinstance(value, ast.AST):
                nodes.append(value)
    return nodes


def _tests_for_main(test: ast.expr) -> bool:
    match test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False


def _imported(node: ast.AST) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    if not isinstance(node, ast.ImportFrom) or node.level or not node.module:
        return []
    if node.module.partition(".")[0] in sys.stdlib_module_names:
        return [node.module]
    # In `from scipy import optimize`, the name is a module that takes long to load.
    return [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]


def _may_recurse(nodes: list[ast.AST]) -> bool:
    """Whether any function might call itself, directly or not, judging by names alone."""
    uses: dict[str, set[str]] = defaultdict(set)
    if not _names_among(nodes).isdisjoint(("cache", "lru_cache")):
        return True  # `memo = cache(step)` gives the function a second name.
    for node in (node for node in nodes if isinstance(node, ast.stmt)):
        match node:
            case ast.FunctionDef(name) if name.startswith("__") and name != "__init__":
                return True  # An operator can call a special method without naming it.
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                uses[name] |= _names(node)
            case ast.ClassDef(name):
                uses[name].add("__init__")
            case ast.Assign(targets, ast.Lambda() as function):
                for name in _names(targets[0]):
                    uses[name] |= _names(function)
    try:
        TopologicalSorter(uses).prepare()
    except CycleError:
        return True
    return False


def _names(tree: ast.AST) -> set[str]:
    return _names_among(_walk([tree]))


def _names_among(nodes: list[ast.AST]) -> set[str]:
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    return attributes | {node.id for node in nodes if isinstance(node, ast.Name)}


def _guard_statements(tree: ast.Module) -> None:
    """Wrap each top-level statement in a `try` that lets the driver skip it if it fails."""
    for place, statement in enumerate(tree.body):
        is_docstring = not place and ast.get_docstring(tree, clean=False) is not None
        if not is_docstring and getattr(statement, "module", None) != "__future__":
            skip = ast.Call(ast.Name(SKIP, ast.Load()), [ast.Constant(statement.lineno)], [])
            guard = ast.Try([statement], [ast.ExceptHandler(None, None, [ast.Expr(skip)])], [], [])
            tree.body[place] = ast.fix_missing_locations(ast.copy_location(guard, statement))


@dataclass(frozen=True, slots=True)
class Module:
    """A compiled module that a solution may import: its own, or from a granted library."""

    compiled: Compiled
    is_package: bool
    is_imported: bool
    """Whether the main file imports this module or its package, directly or indirectly."""


def compile_modules(source: Source, main: Compiled, settings: PythonSettings) -> dict[str, Module]:
    """Compile a source's modules. A broken one is skipped, unless imported or in a library."""
    files, settings = _by_module(source), replace(settings, ignore_top_level_errors=False)
    compiled, errors = dict[str, Compiled](), dict[str, CompileError]()
    for name, file in files.items():
        try:
            compiled[name] = compile_file(file.name, file.data, False, settings)
        except CompileError as error:
            errors[name] = _error_in(error, file)
    imported = _modules_imported(main, compiled)
    for name, failure in errors.items():
        if files[name].is_library or name in imported:
            raise failure
    used = set(map(_top, imported))
    return {
        name: Module(unit, PurePosixPath(files[name].name).stem == "__init__", _top(name) in used)
        for name, unit in compiled.items()
    }


def _modules_imported(main: Compiled, modules: dict[str, Compiled]) -> set[str]:
    """Return what `main` imports, transitively. Using a package counts as using all its modules."""
    imported, seen = set(main.imports), set[str]()
    while packages := set(map(_top, imported)) - seen:
        seen |= packages
        imported.update(*(unit.imports for name, unit in modules.items() if _top(name) in packages))
    return imported


def _by_module(source: Source) -> dict[str, SourceFile]:
    """Map module names to a source's files. A folder is a package even without `__init__.py`."""
    files = source.companions + (source.own_files[:1] if source.folder else ())
    beside_main = PurePosixPath(source.entry).parent
    paths = {PurePosixPath(file.name): file for file in files if language_of(file.name) == "python"}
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


def _error_in(error: CompileError, file: SourceFile) -> CompileError:
    if not file.is_library:
        return CompileError(error.message, error.line, error.details, file.name)
    message = f"{error.message}, in the library {file.name} at line {error.line}"
    return CompileError(message, None, error.details)


def _top(module: str) -> str:
    return module.partition(".")[0]
