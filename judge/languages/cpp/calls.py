"""Write the code that calls a C++ solution's functions, and explain it if that does not compile."""

import re
from pathlib import Path

from judge.languages import naming, sources
from judge.languages.cpp import locating, spelling
from judge.model.kinds import STDOUT, Called, Function
from judge.model.types import LINKED, VOID, Tag, Type

HEADERS = ("call.hpp", "driver.hpp", "constructor.hpp", "containers.hpp", "nodes.hpp")
_HERE = Path(__file__).parent
_HEADER_FOR = {
    "containers.hpp": (Tag.NULLABLE, Tag.MAP, Tag.SET, Tag.TUPLE),
    "nodes.hpp": LINKED,
}
# The template in the driver's headers that reads and writes each of the spec's types.
_KINDS = {tag: tag.value.capitalize() for tag in Tag} | {
    Tag.LIST_NODE: "LinkedList",
    Tag.TREE_NODE: "Tree",
    **{tag: tag.value.capitalize() + "<{}>" for tag in (Tag.ARRAY, *_HEADER_FOR["containers.hpp"])},
}
_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+([A-Za-z]\w*)", re.MULTILINE)
_VOID_RESULT = re.compile(r"error: .*(?:reference to '?(?:const )?void|void'? .*'?returned)")
_ARGS = "static_cast<A &&>(args)..."
_NEW = "instance = ::new (zeroed(sizeof({0}), alignof({0}))) {0}"


def caller(code: str, called: Called) -> str | None:
    """Return the C++ that calls the solution's functions, or None if `code` lacks them."""
    places = [locating.locate(code, called, function) for function in called.functions]
    if not (places[0] if called.constructor else any(places)):
        return None
    owner = next((place.owner for place in places if place and place.owner), "")
    targets, steps = [], []
    for index, (function, place) in enumerate(zip(called.functions, places, strict=True)):
        is_constructor = function is called.constructor
        if place:
            targets.append(_target(f"Target{index}", function, place, is_constructor))
            steps.append(f"{'construct' if is_constructor else 'run'}<Target{index}>")
        else:
            message = naming.no_such_function(called, function)
            targets.append(f'static void lack{index}() {{ fail("missing", "{message}"); }}')
            steps.append(f"lack{index}")
    # Macros such as `#define int long long` must not reach the driver.
    used = {name for place in places for name in place or ()}
    lines = [f"#undef {macro}" for macro in _MACRO.findall(code) if macro not in used]
    return sources.filled(
        _HERE / "caller.cpp.txt",
        includes="\n".join(lines + [f"#include {header}" for header in _headers(called)]),
        owner=f"class ::{owner}" if owner else "int",
        targets="\n".join(targets),
        make=_NEW.format("Owner") + ";" if owner and not called.constructor else "",
        steps=", ".join(steps),
        has_constructor=str(bool(called.constructor)).lower(),
    )


def why_not_callable(code: str, called: Called, errors: str) -> str:
    """Return a message that explains the compiler's `errors` in the generated calling code."""
    blamed = re.search(r"\bTarget([0-9]+)\b", errors)
    function = called.functions[min(int(blamed[1]), len(called.functions) - 1) if blamed else 0]
    message = f"cannot be called as {spelling.declaration(called, function)}"
    if _VOID_RESULT.search(errors):
        return f"{message}: it returns nothing, so return the answer instead of printing it"
    if not ((place := locating.locate(code, called, function)) and place.owner):
        return message
    # GCC names the missing constructor as `Owner()`, and Clang says "constructor".
    cannot_make = re.search(rf"error: .*(?:{re.escape(place.owner)}\(\)'|constructor)", errors)
    if cannot_make and not called.constructor:
        return f"{message}: the class has no public constructor without arguments"
    # Clang does not report that a private member is why a template failed, so check the code.
    if (access := locating.access_to(code, place)) != "public":
        what = "constructor" if function is called.constructor else "method"
        return f"{message}: the {what} is {access}, so put `public:` before it"
    return message


def _headers(called: Called) -> list[str]:
    """Return the headers that the signatures need, and no more, as each one slows every build."""
    params = [param.type for function in called.functions for param in function.params]
    standard = [f"<{name}>" for name in spelling.standard_headers(params)]
    ours = [name for name, tags in _HEADER_FOR.items() if naming.uses_type(called, *tags)]
    ours += ["constructor.hpp"] if called.constructor else []
    return standard + [f'"{name}"' for name in ("call.hpp", *ours)]


def _target(
    name: str, function: Function, place: locating.QualifiedName, is_constructor: bool
) -> str:
    """Return the C++ struct, called `name`, through which the driver calls one function."""
    if is_constructor:
        # `new O()` would zero all of the object's arrays, whose pages would then count as used.
        arguments = f"({_ARGS})" if function.params else ""
        call, result = f"void({_NEW.format('O')}{arguments})", f"void(::new O{arguments})"
        parameters = ""
    else:
        holder = "static_cast<O *>(instance)->" if place.owner else "::"
        call = result = f"{holder}{place.name}({_ARGS})"
        pointer = f"&O::{place.name}" if place.owner else f"(O(), &::{place.name})"
        declared = f"decltype(judge_driver::declared({pointer}))"
        parameters = f"template <class O> static auto parameters() -> {declared};"
    indices = range(len(function.params))
    return sources.filled(
        _HERE / "target.cpp.txt",
        target=name,
        kinds=", ".join(param.type.spelled(_KINDS) for param in function.params),
        natural=", ".join(spelling.natural(param.type) for param in function.params),
        parameters=parameters,
        result=result,
        call=call,
        heading=f"template <{', '.join(f'class A{i}' for i in indices)}>" if indices else "",
        held=", ".join(f"A{i} &a{i}" for i in indices),
        steps="\n        ".join(_statements(name, function)),
    )


def _statements(target: str, function: Function) -> list[str]:
    """Return the C++ statements that call the function and write its answer."""
    parts = naming.answer_parts(function)
    # An argument that is part of the answer must not be moved from.
    rank = 0 if any(part >= 0 for part, _ in parts) else 1
    args = "".join(f", a{index}" for index in range(len(function.params)))
    call = f"judge_driver::invoke<{target}>(Rank<{rank}>(){args});"
    if function.returns != VOID and any(part == naming.RETURNED for part, _ in parts):
        call = f"const auto &returned = {call}"
    lines = ["const long start = stdout_offset();"] if STDOUT in function.answer else []
    lines += ["begin_call();", call, "end_call();"]
    writes = [_write_part(part, type_) for part, type_ in parts]
    if len(writes) <= 1:
        return lines + (writes or ['give_text("null");'])
    return [*lines, 'give_text("[");', ' give_text(","); '.join(writes), 'give_text("]");']


def _write_part(part: int, type_: Type) -> str:
    if part == naming.PRINTED:
        return "give_printed(start);"
    value = "returned" if part == naming.RETURNED else f"a{part}"
    return f"{type_.spelled(_KINDS)}::give({value});"
