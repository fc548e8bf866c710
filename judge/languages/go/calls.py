"""Find a Go solution's functions, and write the file that calls them."""

import re
from pathlib import Path

from judge.languages import naming, sources
from judge.languages.commands.calling import escaped_plan, marked
from judge.languages.go import spelling
from judge.model.kinds import Called, Function
from judge.model.types import LINKED

_HERE = Path(__file__).parent
_RUNS_LATER = re.compile(r"\b(?:AfterFunc|SetFinalizer|AddCleanup)\b")
"""Matches code that may run after its case has ended, though it leaves no goroutine."""
_MAIN = re.compile(r"\bfunc\s+(main)\s*\(")


def caller(package: str, called: Called, lacks_min_and_max: bool) -> str:
    """Return the file that calls the solution, and defines the names that it takes for granted.

    `package` is the code of the main package.
    """
    top_level = sources.outside_blocks(package)
    targets = [_target(top_level, called, function) for function in called.functions]
    lines = [f"judgedriver.Target{{{target}}}," for target in targets]
    names = [tag.value for tag in LINKED] + (["min", "max"] if lacks_min_and_max else [])
    needed = (name for name in names if re.search(rf"\b{name}\b", package))
    files = (f"predefined/{name}.go.txt" for name in needed if not defines(top_level, name))
    return sources.filled(
        _HERE / "caller.go.txt",
        plan=escaped_plan(called, targets, spelling.declaration),
        may_share=str(not _RUNS_LATER.search(package)).lower(),
        targets="\n\t\t".join(map(marked, lines, range(len(lines)))),
        predefined="\n".join((_HERE / file).read_text("utf-8") for file in files),
    )


def without_main(text: str, code: str) -> str:
    """Give a solution's own `main` the blank name. It still compiles, and so uses its imports."""
    main = _MAIN.search(code)
    return f"{text[: main.start(1)]}_   {text[main.end(1) :]}" if main else text


def defines(top_level: str, name: str) -> bool:
    """Whether a package's top level defines a name, either by itself or in a `type (...)` group."""
    alone = rf"\b(?:func|type|var|const)\s+(?:\w+\s*,\s*)*{name}\b"
    groups = re.findall(r"\b(?:type|var|const)\s*\((.*?)^\)", top_level, re.DOTALL | re.MULTILINE)
    in_group = rf"^[ \t]*(?:\w+\s*,\s*)*{name}\b"
    return bool(re.search(alone, top_level) or re.search(in_group, "\n".join(groups), re.MULTILINE))


def _target(top_level: str, called: Called, function: Function) -> str:
    """Return the fields of the driver's `Target` for a function, or "" if there is no function."""
    if function is called.constructor:
        return _constructor(top_level, function)
    names = [*naming.function_names(called, function), naming.camel_case(function.name)]
    capitalised = list(map(spelling.exported, names))
    # A type often has a helper `get` beside its method `Get`.
    names = capitalised + names if called.constructor else names + capitalised
    for owner in naming.class_names(called):
        for name in names:
            if re.search(rf"\bfunc\s*\([\w\s]*\*?\s*\b{owner}\s*\)\s*{name}\s*\(", top_level):
                return f"Func: (*{owner}).{name}, IsMethod: true"
    free = () if called.constructor else (name for name in names if name not in ("main", "init"))
    return next((f"Func: {name}" for name in free if _has_function(top_level, name)), "")


def _constructor(top_level: str, function: Function) -> str:
    owner = function.name
    for name in ("Constructor", f"New{owner}", f"new{owner}", "New"):
        if _has_function(top_level, name):
            return f"Func: {name}"
    if not defines(top_level, owner):
        return ""
    return f"Func: func() *{owner} {{ return new({owner}) }}"


def _has_function(top_level: str, name: str) -> bool:
    declared = rf"\bfunc\s+{name}\s*[(\[]|\bvar\s+{name}\b\s*=?\s*func\b"
    return bool(re.search(declared, top_level))
