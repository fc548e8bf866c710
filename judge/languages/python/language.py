"""Compile Python solutions and write their stubs. They run in a fork of the launcher process."""

import keyword
import marshal
import mimetypes
import os
import platform
import site
import sys
import sysconfig
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from textwrap import indent

from judge.languages import naming
from judge.languages.python.compiling import compile_file, compile_modules
from judge.model.kinds import Call, Called, Function, hashes_long_answers
from judge.model.settings import LanguageSettings, Prelude
from judge.model.source import Source
from judge.model.text import MAX_DIGITS
from judge.model.types import MAX_DEPTH, Tag, Type, Value
from judge.sandbox.program import SYSTEM_LIBRARIES, Program, Resident

# Marshal version 2 has no back-references, so an argument's equal rows never arrive as one list.
_MARSHAL_VERSION = 2
_UNHASHED_DIGITS = 4300
"""The most digits in an integer answer that is not hashed. Printing one takes quadratic time."""
_TABLES = (*map(str, mimetypes.knownfiles), "/etc/protocols", "/etc/services")
"""The system's public tables that `mimetypes` and `socket` look names up in."""
_ANNOTATIONS = {
    Tag.DOUBLE: "float",
    Tag.LONG: "int",
    Tag.BIGINT: "int",
    Tag.CHAR: "str",
    Tag.STRING: "str",
    Tag.ANY: "Any",
    Tag.VOID: "None",
    Tag.LIST_NODE: "ListNode | None",
    Tag.TREE_NODE: "TreeNode | None",
    Tag.ARRAY: "list[{}]",
    Tag.NULLABLE: "{} | None",
    Tag.MAP: "dict[{}]",
    Tag.SET: "set[{}]",
    Tag.TUPLE: "tuple[{}]",
}
_NODES = {
    Tag.LIST_NODE: "ListNode(val=0, next=None)",
    Tag.TREE_NODE: "TreeNode(val=0, left=None, right=None)",
}


class Python:
    def toolchain(self) -> str:
        return f"{platform.python_implementation()} {platform.python_version()}"

    def fingerprint(self) -> str:
        # Installing, upgrading or removing a package changes an entry of one of these folders.
        installed = [
            (name, os.lstat(f"{folder}/{name}").st_size if name.endswith(".py") else 0)
            for folder in _import_path()
            for name in sorted(os.listdir(folder))
            if name != "__pycache__"
        ]
        return repr((sys.version, installed))

    def compile_program(
        self, source: Source, settings: LanguageSettings, output_limit: int
    ) -> Program:
        return _compile(source, None, settings, output_limit)

    def compile_function(
        self, source: Source, called: Called, settings: LanguageSettings, output_limit: int
    ) -> Program:
        return _compile(source, called, settings, output_limit)

    def compile_imported(
        self, source: Source, module: str, settings: LanguageSettings, output_limit: int
    ) -> Program:
        """Compile a solution that tests import, as `module` or by its own files' names."""
        return _compile(source, None, settings, output_limit, module)

    def request(self, called: Called, calls: Sequence[Call]) -> bytes:
        return marshal.dumps(tuple(calls), _MARSHAL_VERSION)

    def program_stub(self) -> str:
        return Path(__file__).with_name("script.py.txt").read_text()

    def function_stub(self, called: Called, settings: LanguageSettings) -> str:
        head = ["from typing import Any\n"] if called.uses_any else []
        head += [f"# Predefined: {_NODES[tag]}\n" for tag in naming.node_tags(called)]
        if naming.is_top_level(called):
            blocks = [_definition(called, function) for function in called.functions]
        else:
            methods = "\n".join(_definition(called, method, "self") for method in called.functions)
            blocks = [f"class {naming.class_names(called)[0]}:\n{indent(methods, '    ')}"]
        return "\n\n".join(filter(None, ["".join(head), *blocks]))


def _definition(called: Called, function: Function, *first: str) -> str:
    params = []
    for param in function.params:
        suffix = "_" if keyword.iskeyword(param.name) else ""
        params.append(f"{param.name}{suffix}: {param.type.spelled(_ANNOTATIONS)}")
    name = "__init__" if function is called.constructor else function.name
    head = f"{name}({', '.join([*first, *params])}) -> {function.returns.spelled(_ANNOTATIONS)}"
    remark = f"    # {text}\n" if (text := naming.answer_remark(function)) else ""
    return f"def {head}:\n{remark}    raise NotImplementedError\n"


def _compile(
    source: Source,
    called: Called | None,
    languages: LanguageSettings,
    output_limit: int,
    imported_as: str = "",
) -> Program:
    settings = languages.python
    main = compile_file(source.main.name, source.main.data, not (called or imported_as), settings)
    modules = compile_modules(source, main, settings)
    used = [main, *(module.compiled for module in modules.values() if module.is_imported)]
    imports = {name for file in used for name in file.imports}
    preload = sorted(name for name in imports if name.partition(".")[0] not in modules)
    codes = {
        name: (module.compiled.code, module.is_package, module.compiled.predefined)
        for name, module in modules.items()
    }
    if imported_as:
        own_names = [name for name, entry in codes.items() if entry[0].co_filename == source.entry]
        as_module = main.code, source.entry.endswith("__init__.py"), main.predefined
        codes = {imported_as: as_module} | codes | dict.fromkeys(own_names, as_module)
    hashes = hashes_long_answers(called, settings)
    caps = (output_limit, MAX_DEPTH, _UNHASHED_DIGITS if hashes else MAX_DIGITS, hashes)
    may_recurse = main.may_recurse or any(mod.compiled.may_recurse for mod in modules.values())
    has_nodes = settings.prelude is Prelude.LEETCODE or bool(called and naming.node_tags(called))
    switches = (
        has_nodes,
        settings.ignore_top_level_errors,
        settings.ignore_prompts,
        languages.warms_memory,
    )
    plan = _plan(called) if called else None
    prelude = main.code, main.predefined, codes, source.entry, plan, caps, may_recurse, switches
    if imported_as:
        command = source.main.name, source.entry
        return resident_program("testing.solution_side", command, marshal.dumps(prelude), preload)
    return resident_program("driver", (source.main.name,), marshal.dumps(prelude), preload)


def resident_program(
    driver: str, command: tuple[str, ...], prelude: bytes, preload: Sequence[str]
) -> Program:
    """Return a program that the launcher runs itself. `driver` is a module of this package."""
    return Program(
        command=command,
        resident=Resident(f"{__package__}.{driver}", _import_path(), tuple(preload)),
        prelude=prelude,
        readable=(*_import_path(), str(Path(sys.base_prefix, "lib")), *SYSTEM_LIBRARIES, *_TABLES),
    )


def _plan(called: Called) -> tuple[Value, ...]:
    """Return the class names, constructor name and callees that the driver's `Caller` takes."""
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
    """Return the folders of the standard library and of the installed packages.

    `sys.path` will not do, as a `.pth` file or PYTHONPATH may have added a workspace to it.
    """
    standard = sysconfig.get_path("stdlib")
    user = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    installed = [path for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]
    folders = [standard, f"{standard}/lib-dynload", *user, *site.getsitepackages(), *installed]
    return tuple(dict.fromkeys(folder for folder in folders if Path(folder).is_dir()))


LANGUAGE = Python()
