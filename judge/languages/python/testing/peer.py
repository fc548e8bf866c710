"""One end of the socket between the tests and the solution: it asks, and it answers."""

import copy
import json
import struct
import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from judge.languages.python.testing import proxies
from judge.languages.python.testing.codec import Codec

_LENGTH = struct.Struct("<Q")
_to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode
_from_json = json.JSONDecoder().decode
_ASK, _RETURN, _RAISE = "ask", "return", "raise"


class TooLongError(Exception):
    """The other side has sent more than the output limit allows."""


class Peer(ABC):
    """Sends requests and serves the other side's, one at a time. Thread-safe."""

    def __init__(self, descriptor: int, is_tests: bool, longest: float) -> None:
        """`longest` is the most bytes that a message from the other side may have."""
        self._reader = open(descriptor, "rb", closefd=False)  # noqa: SIM115
        self._writer = open(descriptor, "wb", closefd=False)  # noqa: SIM115
        self._longest = longest
        self._codec = Codec(self, int(is_tests), gives_classes=not is_tests)
        self._turn = threading.RLock()
        self._coding_thread: int | None = None

    @abstractmethod
    def _outgoing_news(self, error: BaseException | None) -> object:
        """Return what travels beside the next message, which may be one that raises `error`."""

    @abstractmethod
    def _take_news(self, news: Any, error: BaseException | None) -> None: ...

    @abstractmethod
    def _lose(self, error: BaseException) -> NoReturn:
        """End this process, because the other process has ended or has sent an invalid message."""

    def refuse(self, reason: str) -> None:  # noqa: B027 (only the tests' side keeps a record)
        """Record that something was not done because there are two processes."""

    def check_lookup(self, proxy: object, name: str) -> None:  # noqa: B027 (as for `refuse`)
        """Raise an exception if this side must not even look for an attribute of a proxy."""

    def ask(self, operation: str, *arguments: object) -> Any:
        """Have the other side do something, and serve its requests until it has answered."""
        __tracebackhide__ = True
        if self._is_coding:
            raise RuntimeError("the other process cannot be asked in the middle of a message")
        with self._turn:
            kind, body = self._exchange(_ASK, (operation, *arguments))
            while kind == _ASK:
                kind, body = self._exchange(*self._outcome_of(body))
        if kind == _RAISE:
            raise body
        return body

    def call_special(self, proxy: object, name: str, arguments: tuple[Any, ...]) -> Any:
        __tracebackhide__ = True
        if self._is_coding and name == "__hash__":
            return self._codec.hashes.get(id(proxy), id(proxy))
        if self._is_coding and name == "__eq__":  # The sender's keys were all different.
            return proxy is arguments[0]
        return self.ask("special", proxy, name, arguments)

    def serve(self) -> NoReturn:
        """Answer requests until the other side hangs up. Other threads may ask during one."""
        self._turn.acquire()
        _, request = self._receive()
        while True:
            self._turn.release()
            outcome, request = self._outcome_of(request), None
            self._turn.acquire()
            self._send(*outcome)
            del outcome
            _, request = self._receive()

    def _perform(self, operation: str, target: Any, *arguments: Any) -> object:
        match operation, arguments:
            case "call", (positional, keywords):
                return target(*positional, **dict(keywords))
            case "get", (name,):
                return getattr(target, name)
            case "set", (name, value):
                setattr(target, name, value)
            case "delete", (name,):
                delattr(target, name)
            case "copy", (is_deep,):
                return (copy.deepcopy if is_deep else copy.copy)(target)
            case "special", (name, operands):
                return _special_method(target, name)(*operands)
            case _:
                raise ValueError("no such operation")
        return None

    def _outcome_of(self, request: Any) -> tuple[str, object]:
        try:
            return _RETURN, self._perform(*request)
        except BaseException as error:
            return _RAISE, error

    def _exchange(self, kind: str, body: object) -> tuple[str, Any]:
        self._send(kind, body)
        return self._receive()

    def _send(self, kind: str, body: Any) -> None:
        news = self._outgoing_news(body if kind == _RAISE else None)
        with self._coding():
            message = self._codec.encode_message((kind, body, news))
            data = self._outgoing_text(_to_json(message)).encode(errors="surrogatepass")
            self._writer.write(_LENGTH.pack(len(data)) + data)
            self._writer.flush()

    def _outgoing_text(self, text: str) -> str:
        """Return the JSON that is sent in place of a message's own."""
        return text

    def _receive(self) -> tuple[str, Any]:
        with self._coding():
            (size,) = _LENGTH.unpack(self._read(_LENGTH.size))
            if size > self._longest:
                raise TooLongError
            message = _from_json(self._read(size).decode(errors="surrogatepass"))
            kind, body, news = self._codec.decode_message(message)
            if kind not in (_ASK, _RETURN) and not issubclass(type(body), BaseException):
                raise ValueError("what was raised is no exception")
        self._take_news(news, body if kind == _RAISE else None)
        return kind, body

    def _read(self, size: int) -> bytes:
        if len(data := self._reader.read(size)) < size:
            raise EOFError
        return data

    @property
    def _is_coding(self) -> bool:
        return self._coding_thread == threading.get_ident()

    @contextmanager
    def _coding(self) -> Iterator[None]:
        """Guard the encoding or decoding of a message. A failure leaves the sides out of step."""
        self._coding_thread = threading.get_ident()
        try:
            yield
        except BaseException as error:
            self._lose(error)
        finally:
            self._coding_thread = None


def _special_method(target: Any, name: str) -> Any:
    """Look up a special method as Python does: on the target's type, and bound to the target."""
    kind = type(target)
    if name not in proxies.SPECIAL_METHODS and name != "__dir__":
        raise AttributeError(name)
    if issubclass(kind, type) and name == "__getitem__":
        return lambda key: target[key]  # A generic class has `__class_getitem__` instead.
    for base in kind.__mro__:
        if name in vars(base):
            method = vars(base)[name]
            return method.__get__(target, kind) if hasattr(method, "__get__") else method
    raise TypeError(f"'{kind.__name__}' object has no method {name}")
