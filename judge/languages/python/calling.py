"""Make the calls of one request, in a Python solution that has been loaded."""

import os

from judge.languages.python import failures, nodes, replying
from judge.languages.python.encoding import Encoder
from judge.languages.python.replying import cpu_ms, unsent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    Callee = tuple[tuple[str, ...], str, Any, tuple[tuple[int, Any], ...]]
    """A function to call: the names to try, the message if none exists, its parameters' shapes
    (None if no parameter has nodes), and each part of the answer with its shape."""

RETURN, STDOUT = -1, -2
"""Part numbers for a call's return value and printed output. An argument's is its index."""
_WATCHED_CALLS = 4096


class Caller:
    """Finds a solution's functions in its namespace, calls them, and encodes their answers."""

    def __init__(
        self,
        namespace: "dict[str, Any]",
        classes: tuple[str, ...],
        constructor: str | None,
        callees: "dict[str, Callee]",
        caps: "tuple[Any, ...]",
    ) -> None:
        self._namespace, self._classes, self._constructor = namespace, classes, constructor
        # Kept so that a predefined name, such as `operator.add`, is not taken for the solution's.
        self._predefined = dict(namespace)
        self._callees, self._encoder = callees, Encoder(*caps)
        self.began = self.ended = 0.0
        """The process's CPU time in ms before the first call, and after the last."""

    def answer(self, calls: "Sequence[tuple[str, Any]]") -> None:
        """Make the calls, adding a reply line for each. Raise any error that ends the case."""
        instances: dict[str, Any] = {}
        functions: dict[str, Callable[..., Any]] = {}
        last, exceptions, self.began = len(calls) - 1, 0, 0.0
        self._encoder.begin_request()
        for number, (name, args) in enumerate(calls):
            _, _, shapes, parts = callee = self._callees[name]
            if shapes:
                pairs = zip(args, shapes, strict=True)
                args = [nodes.built(arg, shape, self._namespace) for arg, shape in pairs]
            if not number:
                self.began = cpu_ms()
            if (function := functions.get(name)) is None:
                function = functions[name] = self._find(name, callee, instances)
            start = _stdout_offset() if (STDOUT, None) in parts else 0
            try:
                try:
                    returned = function(*args)
                finally:
                    if number == last or not number:
                        self.ended = cpu_ms()
            except BaseException as error:
                if not failures.is_raised_by_call(error):
                    raise
                unsent.append(replying.raised_line(error, exceptions))
                exceptions += 1
                if name == self._constructor:
                    return
            else:
                if name == self._constructor:
                    instances[name] = returned
                unsent.append(self._line(parts, returned, args, start))
            if number != last and (number < _WATCHED_CALLS or len(unsent) == _WATCHED_CALLS):
                replying.send()

    def _find(self, name: str, callee: "Callee", instances: "dict[str, Any]") -> "Any":
        namespace, names = self._namespace, callee[0]
        for class_name in self._classes if name != self._constructor else ():
            if class_name not in instances and not isinstance(namespace.get(class_name), type):
                continue
            for method in names:
                if class_name in instances and hasattr(instances[class_name], method):
                    return getattr(instances[class_name], method)
                if callable(getattr(namespace[class_name], method, None)):
                    instances[class_name] = namespace[class_name]()
                    return getattr(instances[class_name], method)
        for top_level in names if self._constructor in (None, name) else ():
            function = namespace.get(top_level)
            if callable(function) and function is not self._predefined.get(top_level):
                return function
        return replying.fail("missing", callee[1])

    def _line(self, parts: "Any", returned: "Any", args: "Any", start: int) -> str:
        values = []
        for part, shape in parts:
            if part == STDOUT:
                values.append([start, _stdout_offset()])
            else:
                value = returned if part == RETURN else args[part]
                values.append(nodes.flattened(value, shape, replying.remarks) if shape else value)
        if len(parts) == 1 and parts[0][0] != RETURN and returned is not None:
            replying.remarks.append("it returned a value, which is no part of the answer")
        return self._encoder.line(values[0] if len(values) == 1 else values or None)


def _stdout_offset() -> int:
    replying.flush_streams()
    return os.lseek(1, 0, os.SEEK_CUR)
