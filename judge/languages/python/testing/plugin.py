"""The pytest plugins that list a file's tests, and that run them and say how each one went."""

import inspect
import traceback
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from numbers import Real
from typing import Any, Protocol

import pytest

from judge.languages.python.testing.importing import Anything

Key = tuple[str, int]
"""A test's id without its parameters, and which of that function's tests it is.

The parameters are left out because their text may depend on the solution.
"""
Event = dict[str, Any]
_LONGEST_TEXT = 4000
_NOT_COLLECTED = "the test was not collected with this solution"


class Witness(Protocol):
    """Knows what the solution did during a test."""

    refusal: str

    def begin_test(self) -> None: ...

    def crash_of(self, error: BaseException) -> Any: ...


class _Plugin:
    """Notes the exception that kept a file from being collected."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        self.error: BaseException | None = None

    @pytest.hookimpl(wrapper=True)
    def pytest_load_initial_conftests(self) -> Generator[None, object, object]:
        self._begin()
        try:
            return (yield)
        except BaseException as error:
            self._note(error)
            raise

    def pytest_exception_interact(self, node: object, call: pytest.CallInfo[Any]) -> None:
        if isinstance(node, pytest.Collector) and call.excinfo:
            self._note(call.excinfo.value)

    def pytest_internalerror(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self._note(excinfo.value)

    def _begin(self) -> None:
        """Act just before the tests' first file is imported."""

    def _note(self, error: BaseException) -> None:
        while error.__cause__ and type(error).__module__.startswith("_pytest"):
            error = error.__cause__
        self.error = self.error or error

    def _place_of(self, error: BaseException) -> tuple[str, int | None]:
        """Return the innermost file and line of the tests in an exception's traceback, if any."""
        frames = traceback.walk_tb(error.__traceback__)
        places: list[Any] = [(frame.f_code.co_filename, line) for frame, line in frames]
        if isinstance(error, SyntaxError):
            places.append((str(error.filename), error.lineno))
        own = [place for place in places if place[0].startswith(self._folder)]
        return own[-1] if own else ("", None)


class Lister(_Plugin):
    """Lists the tests that can pass or fail. `report` gives them, or why there are none."""

    def __init__(self, folder: str) -> None:
        super().__init__(folder)
        self._tests: list[Event] = []

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        self._tests = [_entry(*pair) for pair in _keyed(session.items) if not _is_left_out(pair[1])]
        return True

    def report(self) -> Event:
        if not (error := self.error):
            return {"tests": self._tests}
        text = error.msg if isinstance(error, SyntaxError) else str(error)[:_LONGEST_TEXT]
        return {"error": [type(error).__name__, text, *self._place_of(error)]}


class Reporter(_Plugin):
    """Runs the wanted tests in order, and tells the outcome of each."""

    def __init__(
        self, folder: str, wanted: Iterable[Key], witness: Witness, tell: Callable[[Event], None]
    ) -> None:
        super().__init__(folder)
        self._left, self._witness, self._tell = list(wanted), witness, tell
        self._outcome: Event = {}
        self._printed = ""

    def _begin(self) -> None:
        self._tell({"outcome": "ready"})

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        items = {} if self.error else dict(_keyed(session.items))
        while self._left and not self.error:
            self._outcome, self._printed = {}, ""
            self._witness.begin_test()
            if item := items.get(self._left[0]):
                following = next(filter(None, map(items.get, self._left[1:])), None)
                # `tmp_path` is named after the test, whose parameters may hold the expected answer.
                item.name = getattr(item, "originalname", item.name)
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
            self._finish(self._outcome or {"outcome": "failed", "message": _NOT_COLLECTED})
        return True

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, Any, Any]:
        report: pytest.TestReport = yield
        self._printed = report.capstdout + report.capstderr
        if self._outcome.get("outcome", "passed") != "passed":
            return report  # The first failure stands.
        if report.failed:
            self._outcome = self._failure(call.excinfo and call.excinfo.value, report)
        elif report.skipped:
            reason = call.excinfo.value if call.excinfo else ""
            self._outcome = {"outcome": "failed", "message": f"a skip is no pass: {reason}"}
        elif report.when == "call":
            self._outcome = _earned(getattr(item, "function", None))
        return report

    def fail_the_rest(self) -> None:
        """Give an outcome to each test that pytest did not reach."""
        outcome = {"outcome": "failed", "message": _NOT_COLLECTED}
        if error := self.error:
            kind = "missing" if isinstance(error, ImportError | AttributeError) else "failed"
            path, line = self._place_of(error)
            place = f" ({path}:{line})" if path else ""
            message = f"the tests cannot load: {type(error).__name__}: {error}{place}"
            crash = self._witness.crash_of(error)
            outcome = {"outcome": kind, "message": message}
            outcome |= {"outcome": "raised", "crash": crash} if crash and crash[2] else {}
        while self._left:
            self._finish(outcome)

    def _failure(self, error: BaseException | None, report: pytest.TestReport) -> Event:
        place = getattr(report.longrepr, "reprcrash", None)
        crash = None if error is None else self._witness.crash_of(error)
        return {
            "outcome": "raised" if crash else "failed",
            "crash": crash,
            "message": place.message if place else report.longreprtext,
            "details": report.longreprtext,
        }

    def _finish(self, outcome: Event) -> None:
        del self._left[0]
        outcome = outcome | {"printed": self._printed, "refusal": self._witness.refusal}
        self._tell({key: _cut(value) for key, value in outcome.items()})


def _earned(function: object) -> Event:
    """Return the outcome of a test that passed, which `@partial_credit` may have scored lower."""
    score, weight = (getattr(function, name, None) for name in ("__score__", "__weight__"))
    if score is None or not weight:
        return {"outcome": "passed"}
    vars(getattr(function, "__func__", function)).pop("__score__", None)
    if not (isinstance(score, Real) and float(score) > 0):
        return {"outcome": "failed", "message": f"the test gave none of its {weight} points"}
    share = float(score) / weight
    return {"outcome": "passed", "share": share} if share < 1 else {"outcome": "passed"}


def _cut(value: Any) -> object:
    return value[:_LONGEST_TEXT] if isinstance(value, str) else value


def _keyed(items: Iterable[pytest.Item]) -> Iterator[tuple[Key, pytest.Item]]:
    seen = Counter[str]()
    for item in items:
        assert item.parent
        function = f"{item.parent.nodeid}::{getattr(item, 'originalname', item.name)}"
        yield (function, seen[function]), item
        seen[function] += 1


def _is_left_out(item: Any) -> bool:
    """Whether a test is marked as skipped or as expected to fail, whatever the solution does."""
    marks = list(item.iter_markers())
    if any(mark.name == "skip" for mark in marks):
        return True
    if Anything.was_consulted:
        return False
    for mark in (mark for mark in marks if mark.name in ("skipif", "xfail")):
        conditions = [mark.kwargs["condition"]] if "condition" in mark.kwargs else mark.args
        if not conditions or any(condition is True for condition in conditions):
            return True
    flags = ("__unittest_skip__", "__unittest_expecting_failure__")
    owners = (getattr(item, "obj", None), getattr(item, "cls", None))
    return any(getattr(owner, flag, False) for owner in owners for flag in flags)


def _entry(key: Key, item: Any) -> Event:
    function = getattr(item, "function", None)
    try:
        source = inspect.getsource(function)  # type: ignore[arg-type]
    except (OSError, TypeError):
        source = ""
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    values = "".join(f"{name} = {value!r:.200}\n" for name, value in parameters.items())
    return {
        "key": key,
        "name": item.nodeid.partition("::")[2].replace("::", "."),
        "line": (item.location[1] or 0) + 1,
        "source": values + inspect.cleandoc(f"\n{source}")[:_LONGEST_TEXT],
        # Gradescope's decorators set these.
        "weight": getattr(function, "__weight__", None),
        "visibility": getattr(function, "__visibility__", ""),
        "hides_errors": bool(getattr(function, "__hide_errors__", False)),
    }
