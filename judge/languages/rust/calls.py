"""Find a Rust solution's functions, and write the file that calls them."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from judge.languages import naming, sources
from judge.languages.commands.calling import escaped_plan, marked
from judge.languages.rust import spelling
from judge.model.kinds import Called, Function
from judge.model.types import Tag

# Comments nest, as when code that has one is commented out. This follows two levels.
NOT_CODE = re.compile(
    r"""
      //[^\n]*+
    | /\*(?:/\*.*?(?:\*/|\Z)|(?!\*/).)*+(?:\*/)?
    | \bb?r(\#*+)".*?(?:"\1|\Z)
    | "(?:[^"\\]|\\.)*+"?
    | '(?:[^'\\\n]|\\[^\n][0-9a-fA-F{}]{0,8})'
    """,
    re.DOTALL | re.VERBOSE,
)
_HERE = Path(__file__).parent
_LINKS = {Tag.LIST_NODE: "next", Tag.TREE_NODE: "left right"}
_MAIN = re.compile(r"\bfn\s+(main)\s*\(")
_TEST_MODULE = re.compile(r"#\[cfg\(test\)\]\s*(?:pub\s+)?mod\s+\w+\s*(?=\{)")
_SELF = r"\s*(?:&\s*(?:'\w+\s+)?)?(?:mut\s+)?self\b"


class _Target(NamedTuple):
    owner: str
    """The type that has the function, or "" for a free function."""
    name: str
    takes_self: bool = False
    is_fallible: bool = False
    """Whether it returns a `Result`."""

    @property
    def path(self) -> str:
        return "::".join(filter(None, ("crate", self.owner, self.name)))


def caller(codes: Sequence[str], called: Called) -> str:
    """Return the file that calls the solution, and defines the names that it takes for granted.

    `codes` has the code of the main file, and then that of each other file.
    """
    codes = [_without_test_modules(code) for code in codes]
    code = "\n".join(codes)
    targets = [_locate(code, called, function) for function in called.functions]
    found = zip(called.functions, targets, strict=True)
    arms = [
        marked(f"{index} => {{ {_statements(code, called, function, target)} }}", index)
        for index, (function, target) in enumerate(found)
        if target
    ]
    tags = naming.node_tags(called)
    used = [
        name for name in ("ListNode", "TreeNode", "Solution") if re.search(rf"\b{name}\b", code)
    ]
    predefined = [
        (_HERE / f"predefined/{name}.rs").read_text("utf-8")
        for name in used
        if not _definition(code, name)
    ]
    # This glob could clash with one that imports from a module of the solution's own.
    if not re.search(r"\bmod\s+(?!tests\b)", codes[0]):
        predefined.append("#[allow(unused_imports)]\nuse judge_driver::prelude::*;")
    has_object = any(target and target.takes_self for target in targets)
    return sources.filled(
        _HERE / "caller.rs.txt",
        predefined="\n".join(predefined),
        nodes="\n    ".join(_node(code, tag) for tag in tags if tag.value in used),
        object_type="" if has_object or (called.constructor and targets[0]) else "::<()>",
        plan=escaped_plan(called, targets, spelling.declaration),
        arms="\n            ".join(arms),
    )


def without_main(text: str, code: str) -> str:
    """Rename a solution's own `main`, to make way for the caller's."""
    for main in _MAIN.finditer(code):
        if code.count("{", 0, main.start()) == code.count("}", 0, main.start()):
            return f"{text[: main.start(1)]}_main{text[main.end(1) :]}"
    return text


def _without_test_modules(code: str) -> str:
    """Remove the modules that only `cargo test` compiles, as their names are not defined here."""
    while head := _TEST_MODULE.search(code):
        code = code[: head.start()] + code[head.end() + len(sources.block(code, head.end())) :]
    return code


def _locate(code: str, called: Called, function: Function) -> _Target | None:
    names = dict.fromkeys((spelling.identifier(function.name), function.name))
    if function is called.constructor:
        names = {"new": None}
    for owner in (*naming.class_names(called), *([] if called.constructor else [""])):
        members = _members(code, owner) if owner else sources.outside_blocks(code)
        for name in names:
            head = rf"\bfn\s+{name}\s*(?:<[^(]*>\s*)?\((?P<self>{_SELF})?(?P<rest>[^{{]*)"
            if match := re.search(head, members):
                return _Target(owner, name, bool(match["self"]), "Result<" in match["rest"])
    if function is called.constructor and not function.params and _definition(code, function.name):
        return _Target(function.name, "default")
    return None


def _members(code: str, owner: str) -> str:
    """Return the code of a type's `impl` blocks, without the bodies of their functions."""
    heads = re.finditer(rf"\bimpl\b\s*(?:<[^{{;]*?>\s*)?{owner}\b(?!\s+for\b)[^{{;]*\{{", code)
    blocks = (sources.block(code, head.end() - 1)[1:] for head in heads)
    return "\n".join(map(sources.outside_blocks, blocks))


def _definition(code: str, name: str) -> str:
    """Return the code that defines a type, or "" if there is none."""
    head = re.search(rf"\b(?:struct|enum|type)\s+{name}\b[^{{;]*[{{;]", code)
    return head[0] + sources.block(code, head.end() - 1) if head else ""


def _node(code: str, tag: Tag) -> str:
    """Return the line of Rust that gives the driver access to a list's or a tree's node fields."""
    own, name = _definition(code, tag.value), f"crate::{tag.value}"
    is_counted = "Box<" not in own if tag is Tag.TREE_NODE else "Rc<" in own
    pointer = f"::std::rc::Rc<::std::cell::RefCell<{name}>>" if is_counted else f"Box<{name}>"
    return f"judge_driver::node!({tag.value}, {name}, {pointer}, {_LINKS[tag]});"


def _statements(code: str, called: Called, function: Function, target: _Target) -> str:
    """Return the statements that read a call's arguments, make the call and write its answer.

    The compiler infers each argument's type from the function.
    """
    args = [f"a{index}" for index in range(len(function.params))]
    reading = "".join(f"let {arg} = driver.argument(); " for arg in args) + "driver.begin();"
    if target.takes_self and called.constructor:
        args.insert(0, "object.as_mut().unwrap()")
    elif target.takes_self:
        args.insert(0, f"object.get_or_insert_with(|| {_new_object(code, target.owner)})")
    call = f"{target.path}({', '.join(args)})"
    if function is not called.constructor:
        return f"{reading} driver.end(&{call})"
    if target.is_fallible:
        return f"{reading} driver.end(&{call}.map(|made| object = Some(made)))"
    return f"{reading} object = Some({call}); driver.end(&())"


def _new_object(code: str, owner: str) -> str:
    """Return the expression that makes an object of a class that has no constructor in the spec."""
    if re.search(r"\bfn\s+new\s*\(\s*\)", _members(code, owner)):
        return f"crate::{owner}::new()"
    has_fields = ":" in _definition(code, owner).partition(";")[0]
    return f"crate::{owner}::default()" if has_fields else f"crate::{owner} {{}}"
