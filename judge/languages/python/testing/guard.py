"""The tests' end of the socket, which limits what a solution may decide and what it may reach."""

import builtins
import os
import re
import shutil
import sys
from collections import UserString
from collections.abc import Callable
from contextlib import suppress
from numbers import Number
from types import FunctionType, ModuleType
from typing import Any, NoReturn

from judge.languages.python.testing import proxies
from judge.languages.python.testing.peer import Peer, TooLongError

_PATCHABLE = {name: getattr(builtins, name) for name in ("input", "print")}
"""The built-ins whose patches reach the solution. A patched `open` might open the tests."""
_LEAD_ELSEWHERE = {
    "mro": (type,),
    "obj": (AttributeError,),
    "format": (str, UserString),
    "format_map": (str, UserString),
}
"""The public attributes that lead to objects which were not given, and the classes with them."""
_MOCK_ASSERTION = re.compile(r"assert_(not_|any_|has_)?(call|await)(s|ed(_once)?(_with)?)?")
_CHOSEN_DISTANCE = "a solution's object does not decide how far it is from a number"
_HARMLESS = frozenset(
    {
        "builtins",
        "abc",
        "typing",
        "types",
        "enum",
        "collections",
        "collections.abc",
        "unittest.mock",
    }
    | {"io", "_io", "re", "random", "_random"}
)
"""The modules whose objects a solution may use. Others may run code, as `DataFrame.eval` does."""
_DIFFERENCES = {f"__{side}{name}__" for name in ("sub", "truediv") for side in ("", "r", "i")}
_ROOM_FOR_TAGS = 4
"""The largest message from a solution, as a multiple of the output limit. Type tags add bytes."""


class TestsPeer(Peer):
    """The tests' end. `end_session` reports why the solution was lost, and ends the process."""

    def __init__(
        self,
        descriptor: int,
        tests_folder: str,
        working_folder: str,
        output_limit: int,
        end_session: Callable[[str], NoReturn],
    ) -> None:
        super().__init__(descriptor, is_tests=True, longest=_ROOM_FOR_TAGS * output_limit)
        self._output_limit, self._end_session = output_limit, end_session
        self._tests_folder, self._working_folder = tests_folder, working_folder
        self._context: object = None
        self.begin_test()

    def begin_test(self) -> None:
        self.refusal = ""
        """The last thing in this test that was not done because there are two processes."""
        self._printed = 0
        self._crashes: dict[int, tuple[BaseException, Any]] = {}
        self._differences: dict[int, object] = {}

    def refuse(self, reason: str) -> None:
        self.refusal = reason

    def crash_of(self, error: BaseException) -> Any:
        """Return the solution's own account of an exception, or None if it did not raise that."""
        return self._crashes.get(id(error), (None, None))[1]

    def check_lookup(self, proxy: object, name: str) -> None:
        if _MOCK_ASSERTION.fullmatch(name):
            raise AttributeError(f"'{name}' was called on the solution's object, not on a mock")
        # NumPy looks for these before it reads an object as a sequence.
        if name.startswith("__array") and id(proxy) in self._differences:
            self._refuse_distance()

    def call_special(self, proxy: object, name: str, arguments: tuple[Any, ...]) -> Any:
        __tracebackhide__ = True
        has_own_operand = bool(arguments) and not self._codec.is_proxy(arguments[0])
        base = proxies.plain_base_of(type(proxy))
        if has_own_operand and name in proxies.COMPARISONS:
            self.refuse("a solution's object does not decide how it compares with a plain value")
            return getattr(base or object, name)(proxy, *arguments)
        is_difference = has_own_operand and name in _DIFFERENCES
        if is_difference and hasattr(base, name):
            return getattr(base, name)(proxy, *arguments)
        if is_difference and hasattr(type(arguments[0]), "__array__"):
            return NotImplemented  # The tests' array then does the arithmetic.
        result = super().call_special(proxy, name, arguments)
        if is_difference or (id(proxy) in self._differences and name in proxies.ARITHMETIC):
            self._check_difference(result)
        return result

    def _check_difference(self, result: object) -> None:
        """Keep `abs(answer - expected)` from being a number of the solution's own choosing."""
        if not self._codec.is_proxy(result) or isinstance(result, Number):
            self._refuse_distance()
        self._differences[id(result)] = result

    def _refuse_distance(self) -> NoReturn:
        self.refuse(_CHOSEN_DISTANCE)
        raise TypeError(_CHOSEN_DISTANCE)

    def _perform(self, operation: str, target: Any, *arguments: Any) -> object:
        if operation == "flush":
            return None
        if operation in ("read", "readline"):
            return getattr(sys.stdin, operation)(*(size for size in arguments if size != -1))
        # A plain value that the solution sent would lend it methods, such as `str.format`.
        if not self._codec.is_given(target):
            raise TypeError("the tests have not given that object")
        if operation not in ("call", "special") and not self._is_harmless(target):
            self._deny(f"the attributes of the tests' {type(target).__name__}")
        if operation in ("get", "set", "delete"):
            self._check_attribute(target, arguments[0], is_change=operation != "get")
        result = super()._perform(operation, target, *arguments)
        if isinstance(result, ModuleType):
            self._deny("a module of the tests")
        return result

    def _is_harmless(self, target: object) -> bool:
        """Whether each class of an object is the tests' own, or one whose methods run no code."""
        modules = {kind.__module__ for kind in _classes_of(target)} - _HARMLESS
        paths = (getattr(sys.modules.get(module), "__file__", None) for module in modules)
        return all(path and path.startswith(self._tests_folder) for path in paths)

    def _check_attribute(self, target: Any, name: str, is_change: bool) -> None:
        if type(name) is not str:
            raise TypeError("an attribute's name must be a string")
        if name in ("__name__", "__qualname__", "__doc__") and not is_change:
            return
        is_private = name.startswith("_") or _is_mocks_own(target, name)
        is_private |= any(
            isinstance(target, kind) or kind in _classes_of(target)
            for kind in _LEAD_ELSEWHERE.get(name, ())
        )
        if is_private or (is_change and isinstance(target, type | ModuleType)):
            self._deny(f"'{name}' of the tests' {type(target).__name__}")

    def _deny(self, what: str) -> NoReturn:
        self.refuse(reason := f"the solution may not use {what}")
        raise AttributeError(reason)

    def _outgoing_news(self, error: BaseException | None) -> object:
        environment = (item for item in os.environ.items() if not item[0].startswith("PYTEST_"))
        patches = (
            (name, None if (current := getattr(builtins, name)) is original else current)
            for name, original in _PATCHABLE.items()
        )
        context = os.getcwd(), tuple(environment), tuple(sys.argv), tuple(patches)
        is_new, self._context = context != self._context, context
        return context if is_new else None

    def _outgoing_text(self, text: str) -> str:
        """Turn each path among the tests' files into that of a copy in the working folder.

        A solution that knew where the tests are could hand a test the path of a hidden one.
        """
        folder, copies = os.path.normpath(self._tests_folder), f"{self._working_folder}/.tests"
        if (parent := os.path.dirname(folder)) not in text:
            return text
        for name in re.findall(f'"{re.escape(folder)}/([^"]+)"', text):
            if not (name := os.path.normpath(name)).endswith(".py") and not name.startswith(".."):
                with suppress(OSError):  # It is a folder or is absent, as the solution will find.
                    os.makedirs(os.path.dirname(copy := f"{copies}/{name}"), exist_ok=True)
                    shutil.copyfile(f"{folder}/{name}", copy)
        os.makedirs(copies, exist_ok=True)
        return text.replace(folder, copies).replace(parent, self._working_folder)

    def _take_news(self, news: Any, error: BaseException | None) -> None:
        with self._coding():
            printed, crash = news
            texts = [({"stdout": "stdout", "stderr": "stderr"}[to], text) for to, text in printed]
            self._printed += sum(str.__len__(text) for _, text in texts)
            if self._printed > self._output_limit:
                raise TooLongError
        for stream, text in texts:
            getattr(sys, stream).write(str.__str__(text))
        # An exception that a callback of the tests raised is still the tests' own.
        if error is not None and self._codec.is_proxy(error):
            self._crashes[id(error)] = error, crash

    def _lose(self, error: BaseException) -> NoReturn:
        if isinstance(error, EOFError | ConnectionError):
            self._end_session("gone")
        self._end_session("too long" if isinstance(error, TooLongError) else "garbled")


def _is_mocks_own(target: object, name: str) -> bool:
    """Whether an attribute is one of a mock's settings, records or assertions."""
    if type(target) is FunctionType:  # `autospec` makes a function, with all those as attributes.
        return "_mock_children" in vars(target)
    mocks = [kind for kind in _classes_of(target) if kind.__module__ == "unittest.mock"]
    is_own = any(name in vars(kind) or name == "method_calls" for kind in mocks)
    return is_own or bool(_MOCK_ASSERTION.fullmatch(name))


def _classes_of(target: object) -> tuple[type, ...]:
    return (target if isinstance(target, type) else type(target)).__mro__
