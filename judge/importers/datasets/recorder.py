"""Run a task's tests against a stand-in for the solution, and record their calls and assertions.

This file is never imported. It runs confined, as a solution whose function is `record`, because
loops, set-up code and random inputs can only be unrolled by running them.

The stand-in notes its arguments and returns a placeholder. An assertion about a placeholder is
reduced to a condition: each part that does not depend on the answer is evaluated. Any other use
of a placeholder ends the recording, since it would be lost from the cases.
"""

import ast
import builtins
import copy
import inspect
import random
import sys
from collections.abc import Callable
from contextlib import suppress
from types import ModuleType
from typing import Any, NoReturn

_ANSWER = "__answer__"
_MODULE = "task"
_ATOMS = (type(None), bool, int, float, complex, str, bytes)
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)


class _Refusal(BaseException):
    """Aborts a recording, with the reason. As a BaseException, the tests cannot swallow it."""


class _Placeholder:
    """Stands for the answer of one call. Using it outside an assertion aborts the recording."""

    def __init__(self, arguments: inspect.BoundArguments, passed: tuple[Any, ...]) -> None:
        self.arguments = arguments
        self.changeable = [value for value in passed if type(value) not in _ATOMS]
        """The tests' own objects that the call could change. `arguments` holds copies."""
        self.is_asserted = False

    def _refuse(self, *_: object) -> NoReturn:
        raise _Refusal("its tests work on the answer outside an assertion")

    __bool__ = __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __iter__ = __len__ = __getitem__ = __getattr__ = __repr__ = __format__ = _refuse
    __abs__ = __add__ = __radd__ = __sub__ = __rsub__ = __float__ = __int__ = _refuse


def record(reference: str, tests: str, function: str, check: str) -> dict[str, Any]:
    """Return the tests' calls and assertions for `draft_of`, or `{"refusal": reason}`."""
    _fix_seeds()
    scope: dict[str, Any] = {"__name__": _MODULE}
    exec(compile(reference, "<reference>", "exec"), scope)
    if not callable(scope.get(function)):
        return {"refusal": f"its solution does not define {function}"}
    recorder = _Recorder(scope[function], ast.parse(tests), check)
    try:
        recorder.run(scope | {function: recorder.stand_in})
        return recorder.recording(reference)
    except _Refusal as refusal:
        return {"refusal": str(refusal)}


def _fix_seeds() -> None:
    """Seed `random`, so that a task's tests draw the same inputs on every import."""
    seed = random.Random.seed

    def fixed(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, 0 if a is None else a, version)

    random.Random.seed = fixed  # type: ignore[method-assign]
    random.seed(0)


class _Recorder(ast.NodeTransformer):
    """Rewrites the tests' `assert` statements, runs the tests, and collects their conditions."""

    def __init__(self, reference: Callable[..., Any], tests: ast.Module, check: str) -> None:
        self.reference = reference
        self.stand_in = self._call
        self.imports: set[str] = set()
        self.needs_definitions = self.compares_with_itself = False
        self._check = check
        self._tests_use_check = check in _names(tests, ast.Load)
        self._definitions = [
            ast.unparse(statement)
            for statement in tests.body
            if isinstance(statement, _DEFINITIONS) and getattr(statement, "name", None) != check
        ]
        self._signature = inspect.signature(reference)
        self._calls: list[_Placeholder] = []
        self._conditions: list[tuple[_Placeholder, str, dict[str, Any]]] = []
        self._assertions: list[ast.expr] = []
        self._code = compile(ast.fix_missing_locations(self.visit(tests)), "<tests>", "exec")

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        """Replace an `assert` with a call of `_assert` for each operand of its top-level `and`."""
        test = node.test
        parts = test.values if isinstance(test, ast.BoolOp) and type(test.op) is ast.And else [test]
        statements = []
        for part in parts:
            call = f"__assert__({len(self._assertions)}, lambda: ({ast.unparse(part)}))"
            statements += ast.parse(call).body
            self._assertions.append(part)
        return statements

    def run(self, scope: dict[str, Any]) -> None:
        scope["__assert__"] = self._assert
        exec(self._code, scope)
        # Call `check` unless the tests have already called it themselves.
        if self._check and not (self._conditions and self._tests_use_check):
            if not callable(check := scope.get(self._check)):
                raise _Refusal(f"its tests do not define {self._check}")
            check(self.stand_in)

    def recording(self, reference: str) -> dict[str, Any]:
        if not self._conditions:
            raise _Refusal("its tests assert nothing about the function")
        if not all(call.is_asserted for call in self._calls):
            raise _Refusal("its tests call the function and assert nothing about the answer")
        params = self._params()
        definitions = [reference, *self._definitions] if self.needs_definitions else []
        return {
            "params": params,
            "assertions": [
                (self._args(call, len(params)), condition, values)
                for call, condition, values in self._conditions
            ],
            "context": "\n".join([*definitions, *sorted(self.imports)]),
            "fills_defaults": any(len(call.arguments.args) < len(params) for call in self._calls),
            "compares_with_itself": self.compares_with_itself,
        }

    def _call(self, *args: Any, **keywords: Any) -> _Placeholder:
        for value in (*args, *keywords.values()):
            if kind := _foreign_type(value):
                what = "the function's own answer" if kind is _Placeholder else kind.__name__
                raise _Refusal(f"its tests pass an argument that is not plain data: {what}")
        try:
            arguments = self._signature.bind(*copy.deepcopy(args), **copy.deepcopy(keywords))
        except TypeError as error:
            raise _Refusal(f"its tests' arguments do not fit its solution: {error}") from None
        self._calls.append(_Placeholder(arguments, (*args, *keywords.values())))
        return self._calls[-1]

    def _assert(self, index: int, closure: Any) -> None:
        scope = dict(closure.__globals__)
        for name, cell in zip(closure.__code__.co_freevars, closure.__closure__ or (), strict=True):
            with suppress(ValueError):  # The variable has no value yet.
                scope[name] = cell.cell_contents
        test = self._assertions[index]
        calls = _CallReplacer(self, scope)
        condition = calls.visit(copy.deepcopy(test))
        if calls.answer is not None:
            calls.answer.is_asserted = True
            for name in _compared_names(condition):
                if any(scope.get(name) is value for value in calls.answer.changeable):
                    raise _Refusal(f"an assertion tests whether the call changed {name}")
            constants = _ConstantFolder(self, scope, _names(test, ast.Store) | {_ANSWER})
            text = ast.unparse(constants.visit(condition))
            self._conditions.append((calls.answer, text, constants.values))
        elif self._calls and _names(test, ast.Load):
            # The assertion may test how a call changed its arguments, which no case can express.
            raise _Refusal(f"its assertion {ast.unparse(test)} is not about the function's answer")
        elif not closure():
            raise _Refusal(f"its assertion {ast.unparse(test)} fails, whatever the solution")

    def _params(self) -> list[str]:
        """Return the parameter names, up to the last parameter that any call passes."""
        declared = self._signature.parameters.values()
        names = [param.name for param in declared if param.kind < param.VAR_POSITIONAL]
        needed = 0
        for call in self._calls:
            if unplaced := call.arguments.kwargs.keys() - names:
                raise _Refusal(f"its tests pass {min(unplaced)}, which only a keyword can give")
            by_keyword = (names.index(name) + 1 for name in call.arguments.kwargs)
            needed = max(needed, len(call.arguments.args), *by_keyword)
        return [*names[:needed], *(f"_{place + 1}" for place in range(len(names), needed))]

    def _args(self, call: _Placeholder, needed: int) -> tuple[Any, ...]:
        arguments = self._signature.bind(*call.arguments.args, **call.arguments.kwargs)
        arguments.apply_defaults()
        args = arguments.args[:needed]
        if len(args) < needed or _foreign_type(args):
            raise _Refusal("its tests pass a varying number of arguments")
        return args


class _CallReplacer(ast.NodeTransformer):
    """Evaluates the solution's call in an assertion, and replaces it with `__answer__`."""

    def __init__(self, recorder: _Recorder, scope: dict[str, Any]) -> None:
        self._recorder, self._scope = recorder, scope
        self.answer: _Placeholder | None = None

    def visit_Name(self, node: ast.Name) -> ast.expr:
        value = self._scope.get(node.id)
        if value is self._recorder.stand_in:
            raise _Refusal("an assertion passes the function on, and does not just call it")
        return self._name(value) if type(value) is _Placeholder else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        callee = self._scope.get(node.func.id) if isinstance(node.func, ast.Name) else None
        if callee is self._recorder.stand_in:
            return self._name(_evaluate(node, self._scope))
        return self.generic_visit(node)

    def _visit_inner_scope(self, node: ast.expr) -> ast.AST:
        """Visit a lambda or comprehension, refusing any call of the solution inside it."""
        stand_in = self._recorder.stand_in
        if any(self._scope.get(name) is stand_in for name in _names(node, ast.Load)):
            raise _Refusal("an assertion calls the function in a comprehension or a lambda")
        local = _names(node, ast.Store)
        scope = self._scope
        self._scope = {name: value for name, value in scope.items() if name not in local}
        self.generic_visit(node)
        self._scope = scope
        return node

    def visit(self, node: Any) -> Any:
        match node:
            case ast.Lambda():
                return self._visit_inner_scope(node)
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                # The first `for`'s iterable is evaluated once, outside the comprehension.
                first = node.generators[0]
                source, first.iter = self.visit(first.iter), ast.Constant(None)
                self._visit_inner_scope(node)
                first.iter = source
                return node
        return super().visit(node)

    def _name(self, call: _Placeholder) -> ast.expr:
        if self.answer is None or self.answer is call:
            self.answer = call
            return ast.Name(_ANSWER, ast.Load())
        if repr(call.arguments) != repr(self.answer.arguments):
            raise _Refusal("an assertion relates the answers of two calls")
        # `f(x) == f(x)` would accept any answer, so the second call becomes the reference's.
        self._recorder.compares_with_itself = call.is_asserted = True
        args, keywords = copy.deepcopy((call.arguments.args, call.arguments.kwargs))
        name = f"__reference_{id(call)}__"
        self._scope[name] = self._recorder.reference(*args, **keywords)
        return ast.Name(name, ast.Load())


class _ConstantFolder(ast.NodeTransformer):
    """Evaluates the parts of a condition that are constant plain data, and names them."""

    def __init__(self, recorder: _Recorder, scope: dict[str, Any], unknown: set[str]) -> None:
        self._recorder, self._scope, self._unknown = recorder, scope, unknown
        self.values: dict[str, Any] = {}

    def visit(self, node: Any) -> Any:
        # These are parts of expressions, with no value of their own.
        if not isinstance(node, ast.expr) or isinstance(node, ast.Starred | ast.Slice):
            return self.generic_visit(node)
        is_target = isinstance(getattr(node, "ctx", None), ast.Store)
        if is_target or (_names(node, ast.Load) - _names(node, ast.Store)) & self._unknown:
            return self.generic_visit(node)
        value = _evaluate(node, self._scope)
        if not _foreign_type(value):
            name = f"__{len(self.values)}__"
            self.values[name] = copy.deepcopy(value)
            return ast.Name(name, ast.Load())
        if isinstance(node, ast.Name):
            self._provide(node.id, value)
        return self.generic_visit(node)

    def _provide(self, name: str, value: Any) -> None:
        """Record the import or definitions that the checker needs in order to resolve `name`."""
        if getattr(builtins, name, None) is value:
            return
        home, own_name = getattr(value, "__module__", ""), getattr(value, "__qualname__", "")
        if isinstance(value, ModuleType):
            alias = "" if value.__name__ == name else f" as {name}"
            self._recorder.imports.add(f"import {value.__name__}{alias}")
        elif home == _MODULE and own_name == name:
            self._recorder.needs_definitions = True
        elif getattr(sys.modules.get(home), own_name, None) is value:
            self._recorder.imports.add(f"from {home} import {own_name} as {name}")
        else:
            raise _Refusal(f"an assertion needs {name}, which exists only while the tests run")


def _compared_names(condition: ast.expr) -> list[str]:
    """Return the variables whose whole values a condition tests with `==` or `!=`.

    The `xs` of a plain `f(xs) == xs` is left out, as it only states the expected answer.
    """
    operands: list[ast.expr] = []
    for node in ast.walk(condition):
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [right]):
                if node is not condition or isinstance(op, ast.NotEq):
                    operands += (left, right)
                for side in (left, right):
                    if isinstance(side, ast.Tuple | ast.List) and _ANSWER in _names(side, ast.Load):
                        operands += side.elts
    return [operand.id for operand in operands if isinstance(operand, ast.Name)]


def _evaluate(node: ast.expr, scope: dict[str, Any]) -> Any:
    return eval(compile(ast.fix_missing_locations(ast.Expression(node)), "<tests>", "eval"), scope)


def _names(tree: ast.AST, use: type[ast.Load | ast.Store]) -> set[str]:
    """Return the names that a tree reads (`ast.Load`) or binds (`ast.Store`), as `use` says."""
    nodes = list(ast.walk(tree))
    names = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, use)}
    return names | {node.arg for node in nodes if isinstance(node, ast.arg) and use is ast.Store}


def _foreign_type(value: Any, is_key: bool = False) -> type | None:
    """Return the type of a part of `value` that cannot be written as a literal, or None."""
    kind = type(value)
    if kind in (list, tuple):
        parts = [(item, is_key) for item in value]
    elif kind is set or (kind is frozenset and is_key):
        parts = [(item, True) for item in value]
    elif kind is dict:
        parts = [*((key, True) for key in value), *((item, False) for item in value.values())]
    else:
        return None if kind in _ATOMS else kind
    return next(filter(None, (_foreign_type(*part) for part in parts)), None)
