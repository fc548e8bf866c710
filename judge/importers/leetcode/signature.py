"""Pick the functions to call from LeetCode starter code, and turn examples into calls."""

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
    "Python, C++, Java, JavaScript, TypeScript, Rust and Go will do, with their types or comments."
)
BY_HAND = (
    "LeetCode has code of its own for this problem, as it does to build a cycle or to pass a node "
    "of a tree. Write a spec by hand, with plain data for the arguments."
)


@dataclass(frozen=True, slots=True)
class Step:
    """One call in an example. Its values may not have been checked against their types yet."""

    function: str
    args: Args
    output: Value


@dataclass(frozen=True, slots=True)
class Signature:
    function: Function
    dialect: Dialect


def is_of_class(example: RawExample, declarations: Sequence[Declaration]) -> bool:
    """Whether an example tests a class: it lists method names, and then their arguments."""
    match example.args:
        case [[str(first), *_], [list(), *_]]:
            is_declared = any(first in (decl.owner, decl.name) for decl in declarations)
            return is_declared or not example.names
    return False


def function_signature(declarations: Sequence[Declaration], example: RawExample) -> Signature:
    """Choose the function under test among the declarations, which may include helpers."""
    usable = [decl for decl in declarations if decl.owner in ("", "Solution")]
    usable = [decl for decl in usable if decl.name != "Solution"]
    if not usable and (other := next((decl.owner for decl in declarations if decl.owner), None)):
        message = f"the code has the class {other}, but the examples do not list calls of it"
        raise InputError(message, example.location, BY_HAND)
    if not usable:
        raise InputError("no starter code for a function is in the file", help=_STARTER_HELP)

    def rank(candidate: Declaration) -> tuple[int, bool, bool, int]:
        has_names = {name for name, _ in candidate.params} == set(example.names)
        dialects = {decl.dialect for decl in usable if decl.name == candidate.name}
        return -len(dialects), candidate.is_private, not has_names, candidate.uses

    name = min(usable, key=rank).name
    candidates = [decl for decl in usable if decl.name == name]
    return _signature(candidates, len(example.args), example.names)


def function_step(example: RawExample, function: Function) -> Step:
    names, args = [param.name for param in function.params], example.args
    if len(args) != len(names):
        given = f" ({', '.join(example.names)})" if example.names else ""
        message = f"it gives {count(len(args), 'value')}{given}, for {function.head}"
        raise InputError(message, help=BY_HAND)
    if set(names) == set(example.names):
        args = tuple(args[example.names.index(name)] for name in names)
    return Step(function.name, args, example.output)


def class_steps(example: RawExample) -> list[Step]:
    names, lists = example.args if len(example.args) == 2 else ((), ())
    columns = names, lists, example.output
    lengths = {len(column) if isinstance(column, list) else -1 for column in columns}
    if len(lengths) > 1 or min(lengths) < 1:
        raise InputError("its names, arguments and results are not three lists of one length")
    if not all(isinstance(name, str) for name in names) or set(map(type, lists)) != {list}:
        raise InputError("each call needs a name, and a list of arguments")
    # Some examples write `[null]` for no arguments.
    args = (() if given == [None] else tuple(given) for given in lists)
    return [Step(*call) for call in zip(names, args, example.output, strict=True)]


def class_signatures(
    declarations: Sequence[Declaration], steps: Sequence[Step], story: str
) -> list[Signature]:
    """Return the constructor, then each method that is called or named in the text `story`."""
    owner = steps[0].function
    members = [decl for decl in declarations if owner in (decl.owner, decl.name)]
    if not members:
        message = f"no starter code for the class {owner} is in the file"
        raise InputError(message, help=_STARTER_HELP)
    arities = {step.function: len(step.args) for step in steps}
    described = (decl.name for decl in members if not decl.is_private and f"{decl.name}(" in story)
    signatures = []
    for name in dict.fromkeys([owner, *described, *arities]):
        if candidates := [decl for decl in members if decl.name == name]:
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
    """Build a signature from the most precisely typed candidate whose types can be parsed."""
    errors = []
    ranked = sorted(candidates, key=lambda decl: (len(decl.params) != arity, decl.dialect.value))
    for chosen in ranked:
        used = [name for name, _ in chosen.params]
        # A pasted solution may rename parameters, but the constraints use the statement's names.
        if len(names) == len(used) and set(names) != set(used):
            used = [name + "_" * keyword.iskeyword(name) for name in names]
        try:
            types = [_type(text, f"the parameter {name}", chosen) for name, text in chosen.params]
            returns = VOID if chosen.name == owner else _type(chosen.returns, "the result", chosen)
            if VOID in types or len({name for name in used if name.isidentifier()}) != len(used):
                raise InputError(f"the parameters of {chosen.name} cannot be read", chosen.location)
        except InputError as error:
            errors.append(error)
            continue
        params = tuple(map(Param, used, types))
        return Signature(Function(chosen.name, params, returns, owner), chosen.dialect)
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
