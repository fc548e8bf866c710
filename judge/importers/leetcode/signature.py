"""Decide what is called, from the starter code, and lay the examples out as calls."""

import keyword
import re
from collections.abc import Sequence
from dataclasses import dataclass

from judge.importers.leetcode.examples import RawExample
from judge.importers.leetcode.starter import Declaration, Dialect
from judge.model.diagnostic import InputError, quoted
from judge.model.kinds import Args, Function, Param
from judge.model.text import count
from judge.model.type_syntax import TypeSyntaxError, parse_type
from judge.model.types import VOID, Type, Value

_STARTER_HELP = (
    "Paste the starter code below the statement, or give it as a file beside it. "
    "Python, C++, Java and JavaScript will do, with their types or comments."
)
BY_HAND = (
    "LeetCode has code of its own for this problem, as it does to build a cycle or to pass a node "
    "of a tree. Write a spec by hand, with plain data for the arguments."
)


@dataclass(frozen=True, slots=True)
class Step:
    """One call of an example. Its values are not yet known to be of their types."""

    function: str
    args: Args
    output: Value


@dataclass(frozen=True, slots=True)
class Signature:
    function: Function
    dialect: Dialect


def is_of_class(example: RawExample, declarations: Sequence[Declaration]) -> bool:
    """Whether an example is a list of names and a list of their arguments."""
    match example.args:
        case [[str(first), *_], [list(), *_]]:
            return not example.names or any(first in (it.owner, it.name) for it in declarations)
    return False


def function_signature(declarations: Sequence[Declaration], example: RawExample) -> Signature:
    """Choose the solution's function. A whole solution may have been pasted, with its helpers."""
    own = [it for it in declarations if it.owner in ("", "Solution") and it.name != "Solution"]
    if not own and (other := next((it.owner for it in declarations if it.owner), None)):
        message = f"the code has the class {other}, but the examples do not list calls of it"
        raise InputError(message, example.location, BY_HAND)
    if not own:
        raise InputError("no starter code for a function is in the file", help=_STARTER_HELP)

    def rank(one: Declaration) -> tuple[int, bool, bool, int]:
        has_names = {name for name, _ in one.params} == set(example.names)
        return (
            -len({it.dialect for it in own if it.name == one.name}),
            one.is_private,
            not has_names,
            one.uses,
        )

    name = min(own, key=rank).name
    return _signature([it for it in own if it.name == name], len(example.args), example.names)


def function_step(example: RawExample, function: Function) -> Step:
    names, args = [it.name for it in function.params], example.args
    if len(args) != len(names):
        given = f" ({', '.join(example.names)})" if example.names else ""
        message = f"it gives {count(len(args), 'value')}{given}, for {function.head}"
        raise InputError(message, help=BY_HAND)
    if set(names) == set(example.names):
        args = tuple(args[example.names.index(name)] for name in names)
    return Step(function.name, args, example.output)


def class_steps(example: RawExample) -> list[Step]:
    names, lists = example.args if len(example.args) == 2 else ((), ())
    lengths = {len(it) if isinstance(it, list) else -1 for it in (names, lists, example.output)}
    if len(lengths) > 1 or min(lengths) < 1:
        raise InputError("its names, arguments and results are not three lists of one length")
    if not all(isinstance(it, str) for it in names) or not all(type(it) is list for it in lists):
        raise InputError("each call needs a name, and a list of arguments")
    # Some examples write `[null]` for no arguments.
    args = (() if it == [None] else tuple(it) for it in lists)
    return [Step(*call) for call in zip(names, args, example.output, strict=True)]


def class_signatures(
    declarations: Sequence[Declaration], steps: Sequence[Step], story: str
) -> list[Signature]:
    """Return the constructor, and the methods that are called or that the story describes."""
    owner = steps[0].function
    own = [it for it in declarations if owner in (it.owner, it.name)]
    if not own:
        raise InputError(
            f"no starter code for the class {owner} is in the file", help=_STARTER_HELP
        )
    arities = {it.function: len(it.args) for it in steps}
    described = (it.name for it in own if not it.is_private and f"{it.name}(" in story)
    signatures = []
    for name in dict.fromkeys([owner, *described, *arities]):
        if candidates := [it for it in own if it.name == name]:
            signatures.append(_signature(candidates, arities.get(name), (), owner))
        elif name == owner:
            signatures.append(Signature(Function(owner, (), VOID, owner), Dialect.TYPED))
        else:
            message = f"an example calls {quoted(name)}, which the class {owner} does not declare"
            raise InputError(message, help=_STARTER_HELP)
    return signatures


def _signature(
    candidates: Sequence[Declaration],
    arity: int | None,
    names: Sequence[str],
    owner: str | None = None,
) -> Signature:
    """Use the declaration whose types tell the most, of those that can be read."""
    errors = []
    for one in sorted(candidates, key=lambda it: (len(it.params) != arity, it.dialect.value)):
        own = [name for name, _ in one.params]
        # The constraints go by the statement's names, where a solution may have its own.
        if len(names) == len(own) and set(names) != set(own):
            own = [name + "_" * keyword.iskeyword(name) for name in names]
        try:
            types = [_type(text, f"the parameter {name}", one) for name, text in one.params]
            returns = VOID if one.name == owner else _type(one.returns, "the result", one)
            if VOID in types or len({it for it in own if it.isidentifier()}) != len(own):
                raise InputError(f"the parameters of {one.name} cannot be read", one.location)
        except InputError as error:
            errors.append(error)
            continue
        params = tuple(map(Param, own, types))
        return Signature(Function(one.name, params, returns, owner), one.dialect)
    raise errors[0]


def _type(text: str, what: str, declaration: Declaration) -> Type:
    where = declaration.location
    if not text:
        raise InputError(f"{what} of {declaration.name} has no type", where, _STARTER_HELP)
    try:
        return parse_type(re.sub(r"\bnumber\b", "int", re.sub(r"\|\s*null", "", text)))
    except TypeSyntaxError:
        message = f"{what} of {declaration.name} is of type {quoted(text)}, which specs do not have"
        raise InputError(message, where, BY_HAND) from None
