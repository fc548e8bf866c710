"""Python solutions run in a fork of the launcher, on the interpreter that runs the judge."""

import keyword
import marshal
import platform
import site
import sys
import sysconfig
from functools import cache
from pathlib import Path, PurePosixPath

from judge.languages import naming
from judge.languages.catalogue import language_of
from judge.languages.language import CompileError
from judge.languages.python.compiling import Compiled, compile_file
from judge.model.kinds import Function
from judge.model.source import Source, SourceFile
from judge.model.text import MAX_DIGITS
from judge.model.types import MAX_DEPTH, Tag, Value
from judge.sandbox.program import SYSTEM_LIBRARIES, Program, Resident

# This version writes no back-references, so an argument's equal rows never arrive as one list.
_MARSHAL_VERSION = 2
_ANNOTATIONS = {
    Tag.DOUBLE: "float",
    Tag.LONG: "int",
    Tag.BIGINT: "int",
    Tag.CHAR: "str",
    Tag.STRING: "str",
    Tag.ANY: "Any",
    Tag.ARRAY: "list[{}]",
}


class Python:
    def toolchain(self) -> str:
        return f"{platform.python_implementation()} {platform.python_version()}"

    def fingerprint(self) -> str:
        # Installing, upgrading or removing a package changes an entry of one of these folders.
        entries = (entry for folder in _import_path() for entry in sorted(Path(folder).iterdir()))
        installed = [
            (entry.name, entry.lstat().st_size if entry.suffix == ".py" else 0)
            for entry in entries
            if entry.name != "__pycache__"
        ]
        return repr((sys.version, installed))

    def compile_program(self, source: Source, output_limit: int) -> Program:
        return self._compile(source, (), output_limit)

    def compile_function(self, source: Source, function: Function, output_limit: int) -> Program:
        names = naming.class_names(function), naming.function_names(function)
        return self._compile(source, (*names, naming.no_such_function(function)), output_limit)

    def _compile(self, source: Source, call: tuple[Value, ...], output_limit: int) -> Program:
        """`call` is where the driver looks for the function, and what it says if that fails."""
        main = compile_file(source.main.name, source.main.data, runs_as_main=not call)
        modules = _modules(source.companions)
        libraries = {name: _compile_library(file) for name, file in modules.items()}
        imports = main.imports.union(*(library.imports for library in libraries.values()))
        preload = sorted(name for name in imports if name.partition(".")[0] not in libraries)
        codes = {
            name: (library.code, PurePosixPath(modules[name].name).stem == "__init__")
            for name, library in libraries.items()
        }
        caps = (output_limit, MAX_DEPTH, MAX_DIGITS)
        may_recurse = any(it.may_recurse for it in (main, *libraries.values()))
        return Program(
            command=(source.main.name,),
            resident=Resident("judge.languages.python.driver", _import_path(), tuple(preload)),
            prelude=marshal.dumps((main.code, codes, call, caps, may_recurse)),
            readable=(*_import_path(), str(Path(sys.base_prefix, "lib")), *SYSTEM_LIBRARIES),
        )

    def request(self, function: Function, args: tuple[Value, ...]) -> bytes:
        return marshal.dumps(args, _MARSHAL_VERSION)

    def program_stub(self) -> str:
        return Path(__file__).with_name("script.py.txt").read_text()

    def function_stub(self, function: Function) -> str:
        params = ", ".join(
            f"{param.name}{'_' * keyword.iskeyword(param.name)}: {param.type.spelled(_ANNOTATIONS)}"
            for param in function.params
        )
        returns = function.returns.spelled(_ANNOTATIONS)
        head = f"{function.name}(self{params and ', '}{params}) -> {returns}"
        owner = naming.class_names(function)[0]
        return f"class {owner}:\n    def {head}:\n        raise NotImplementedError\n"


def _modules(companions: tuple[SourceFile, ...]) -> dict[str, SourceFile]:
    """As in Python, a folder of modules is a package even without `__init__.py`."""
    files = [file for file in companions if language_of(file.name) == "python"]
    folders = [folder for file in files for folder in PurePosixPath(file.name).parents[:-1]]
    implied = [
        SourceFile(f"{folder}/__init__.py", b"")
        for folder in folders
        if folder.parts[0] not in sys.stdlib_module_names
    ]
    return {_module_name(file): file for file in (*implied, *files)}


def _module_name(file: SourceFile) -> str:
    return ".".join(PurePosixPath(file.name).with_suffix("").parts).removesuffix(".__init__")


def _compile_library(file: SourceFile) -> Compiled:
    try:
        return compile_file(file.name, file.data, runs_as_main=False)
    except CompileError as error:
        message = f"{error.message}, in the library {file.name} at line {error.line}"
        raise CompileError(message, None, error.details) from None


@cache
def _import_path() -> tuple[str, ...]:
    """Return the standard library and the installed packages.

    This is not `sys.path`, which a `.pth` file or PYTHONPATH may have led into a workspace.
    """
    standard = sysconfig.get_path("stdlib")
    user = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    installed = [path for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]
    folders = [standard, f"{standard}/lib-dynload", *user, *site.getsitepackages(), *installed]
    return tuple(dict.fromkeys(folder for folder in folders if Path(folder).is_dir()))


LANGUAGE = Python()
