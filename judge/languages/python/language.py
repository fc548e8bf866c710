"""Python solutions run in a fork of the launcher, on the interpreter that runs the judge."""

import marshal
import platform
import site
import sys
import sysconfig
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from judge.languages import naming
from judge.languages.python.compiling import compile_file, compile_modules
from judge.languages.python.stub import stub
from judge.model.kinds import Call, Called, hashes_long_answers
from judge.model.settings import LanguageSettings, Prelude, PythonSettings
from judge.model.source import Source
from judge.model.text import MAX_DIGITS
from judge.model.types import MAX_DEPTH, Type, Value
from judge.sandbox.program import SYSTEM_LIBRARIES, Program, Resident

# This version writes no back-references, so an argument's equal rows never arrive as one list.
_MARSHAL_VERSION = 2
_UNHASHED_DIGITS = 4300
"""Python's own cap on writing an integer, which takes quadratic time."""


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

    def compile_program(
        self, source: Source, settings: LanguageSettings, output_limit: int
    ) -> Program:
        return _compile(source, None, settings.python, output_limit)

    def compile_function(
        self, source: Source, called: Called, settings: LanguageSettings, output_limit: int
    ) -> Program:
        return _compile(source, called, settings.python, output_limit)

    def request(self, called: Called, calls: Sequence[Call]) -> bytes:
        return marshal.dumps(tuple(calls), _MARSHAL_VERSION)

    def program_stub(self) -> str:
        return Path(__file__).with_name("script.py.txt").read_text()

    def function_stub(self, called: Called, settings: LanguageSettings) -> str:
        return stub(called)


def _compile(
    source: Source, called: Called | None, settings: PythonSettings, output_limit: int
) -> Program:
    main = compile_file(source.main.name, source.main.data, not called, settings)
    modules = compile_modules(source, main, settings)
    used = [main, *(it.compiled for it in modules.values() if it.is_imported)]
    imports = {name for it in used for name in it.imports}
    preload = sorted(name for name in imports if name.partition(".")[0] not in modules)
    codes = {
        name: (it.compiled.code, it.is_package, it.compiled.predefined)
        for name, it in modules.items()
    }
    hashes = hashes_long_answers(called, settings)
    caps = (output_limit, MAX_DEPTH, _UNHASHED_DIGITS if hashes else MAX_DIGITS, hashes)
    may_recurse = any(it.may_recurse for it in (main, *(it.compiled for it in modules.values())))
    has_nodes = settings.prelude is Prelude.LEETCODE or bool(called and naming.node_tags(called))
    switches = has_nodes, settings.ignore_top_level_errors, settings.ignore_prompts
    plan = _plan(called) if called else None
    return Program(
        command=(source.main.name,),
        resident=Resident("judge.languages.python.driver", _import_path(), tuple(preload)),
        prelude=marshal.dumps(
            (main.code, main.predefined, codes, source.entry, plan, caps, may_recurse, switches)
        ),
        readable=(*_import_path(), str(Path(sys.base_prefix, "lib")), *SYSTEM_LIBRARIES),
    )


def _plan(called: Called) -> tuple[Value, ...]:
    """Return what `calling.Caller` is made with."""
    callees = {}
    for function in called.functions:
        shapes = tuple(param.type.fold(_shape) for param in function.params)
        callees[function.name] = (
            naming.function_names(called, function),
            naming.no_such_function(called, function),
            shapes if any(shapes) else None,
            tuple((part, type_.fold(_shape)) for part, type_ in naming.answer_parts(function)),
        )
    return naming.class_names(called), called.constructor and called.constructor.name, callees


def _shape(node: Type, parts: list[Value]) -> Value:
    return (node.tag.value, tuple(parts)) if node.is_linked or any(parts) else None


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
