"""Proxies: local stand-ins for the other process's objects and classes.

Each remote class gets a local one with the same name, bases and special methods. So `isinstance`,
`except`, `len` and the operators work as they would on the object itself.
"""

import sys
from collections.abc import Callable, Iterable
from types import GeneratorType
from typing import Any, Protocol

from judge.languages.python.testing import mirrors, plain


def _dunders(names: str) -> frozenset[str]:
    return frozenset(f"__{name}__" for name in names.split())


_BINARY = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
COMPARISONS = _dunders("eq ne lt le gt ge")
ARITHMETIC = _dunders(
    " ".join(f"{name} r{name} i{name}" for name in _BINARY.split())
    + " neg pos abs invert round floor ceil trunc int float complex index"
)
SPECIAL_METHODS = (
    COMPARISONS
    | ARITHMETIC
    | _dunders("call repr str format bytes hash bool fspath enter exit")
    | _dunders("len getitem setitem delitem contains missing iter next reversed")
)
_FORWARDED_DUNDERS = _dunders("name qualname doc dict members annotations all version")
"""The only special attributes that are fetched. NumPy would trust an `__array_interface__`."""
_CHECKING_MODULES = ("_pytest.", "pluggy.", "unittest.case", "numpy.", "pandas.")
"""The modules that find tests and make assertions. They get nothing that a solution defines."""
IMMUTABLE_BASES: dict[type, Callable[[Any], object]] = {
    int: int.__int__,
    float: float.__float__,
    complex: complex.__complex__,
    str: str.__str__,
    bytes: bytes.__bytes__,
    tuple: lambda items: tuple(tuple.__iter__(items)),
    frozenset: lambda members: frozenset(frozenset.__iter__(members)),
}
"""For each immutable type, a function that converts an instance of a subclass to that type."""


class Remote(Protocol):
    """The other process, as proxies use it."""

    def ask(self, operation: str, *arguments: object) -> Any: ...

    def call_special(self, proxy: object, name: str, arguments: tuple[Any, ...]) -> Any: ...

    def check_lookup(self, proxy: object, name: str) -> None:
        """Raise an exception if this side must not even look for an attribute of a proxy."""

    def refuse(self, reason: str) -> None:
        """Record that something was not done because there are two processes."""


def is_plain_base(kind: type) -> bool:
    """Whether a subclass's instances carry a plain value of this type, as a named tuple's do."""
    name = plain.name_of(kind)
    return kind in IMMUTABLE_BASES or name in mirrors.STANDARD_CONTAINERS


def plain_base_of(kind: type) -> Any:
    return next(filter(is_plain_base, kind.__mro__), None)


def get_remote(remote: Remote, proxy: object, name: str) -> Any:
    """Fetch an attribute for the caller of the `__getattr__` that calls this."""
    remote.check_lookup(proxy, name)
    if (is_dunder(name) and name not in _FORWARDED_DUNDERS) or is_checking(sys._getframe(2)):
        raise AttributeError(name)
    return remote.ask("get", proxy, name)


def is_dunder(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def is_checking(frame: Any) -> bool:
    """Whether a frame runs code that finds tests or makes assertions."""
    module = str(frame.f_globals.get("__name__"))
    return module.startswith(_CHECKING_MODULES) and module != "_pytest.monkeypatch"


def _remote_of(kind: type) -> Remote:
    remote: Remote = type.__getattribute__(kind, "__remote__")
    return remote


def _forwarding(name: str) -> Callable[..., Any]:
    def method(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        __tracebackhide__ = True
        remote = _remote_of(self if isinstance(self, ProxyType) else type(self))
        if name == "__call__":
            return remote.ask("call", self, arguments, tuple(keywords.items()))
        return remote.call_special(self, name, arguments)

    return method


class ProxyType(type):
    """The type of a class that stands for a remote one. Calling it makes a remote instance."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> "ProxyType":
        if base := next((base for base in bases if isinstance(base, ProxyType)), None):
            _remote_of(base).refuse(reason := "a class cannot inherit from another process's")
            raise TypeError(reason)
        return super().__new__(cls, name, bases, namespace)

    __call__ = _forwarding("__call__")
    # An enumeration's class has these.
    __iter__, __len__ = _forwarding("__iter__"), _forwarding("__len__")
    __getitem__, __contains__ = _forwarding("__getitem__"), _forwarding("__contains__")

    def __bool__(cls) -> bool:
        return True

    def __getattr__(cls, name: str) -> Any:
        return get_remote(_remote_of(cls), cls, name)

    def __setattr__(cls, name: str, value: object) -> None:
        _remote_of(cls).ask("set", cls, name, value)

    def __delattr__(cls, name: str) -> None:
        _remote_of(cls).ask("delete", cls, name)


class Proxy:
    """The base of the classes that stand for remote ones."""

    __repr__ = _forwarding("__repr__")

    def __getattr__(self, name: str) -> Any:
        return get_remote(_remote_of(type(self)), self, name)

    def __setattr__(self, name: str, value: object) -> None:
        _remote_of(type(self)).ask("set", self, name, value)

    def __delattr__(self, name: str) -> None:
        _remote_of(type(self)).ask("delete", self, name)

    def __copy__(self) -> Any:
        return _remote_of(type(self)).ask("copy", self, False)

    def __deepcopy__(self, _: object) -> Any:
        return _remote_of(type(self)).ask("copy", self, True)

    def __dir__(self) -> Any:
        return _remote_of(type(self)).call_special(self, "__dir__", ())


class _Fetched:
    """An attribute that is fetched although the local class, or its plain base, has one too."""

    def __init__(self, name: str, local: Callable[[Any], object]) -> None:
        self._name, self._local = name, local

    def __get__(self, proxy: object, kind: type) -> Any:
        target = kind if proxy is None else proxy
        if is_checking(sys._getframe(1)):
            return self._local(target)
        return _remote_of(kind).ask("get", target, self._name)


def defined_names(kind: type) -> list[str]:
    """Return the special methods and the public names that a class itself defines."""
    names = (name for name, member in vars(kind).items() if member is not None)
    return [name for name in names if name in SPECIAL_METHODS or not name.startswith("_")]


def proxy_class(remote: Remote, name: str, bases: list[type], names: Iterable[str]) -> type:
    """Make the local class for a remote one. `names` are its `defined_names`."""
    bases = [base for base in bases if base is not object]
    plain_base = next(filter(None, map(plain_base_of, bases)), None)
    namespace: dict[str, object] = {
        "__remote__": remote,
        "__module__": "remote",
        "__doc__": _Fetched("__doc__", lambda _: None),
        "__dict__": _Fetched("__dict__", lambda _: {}),
    }
    for member in names:
        if member in SPECIAL_METHODS:
            namespace[member] = _forwarding(member)
        elif plain_base and not member.startswith("_") and hasattr(plain_base, member):
            namespace[member] = _Fetched(member, _inherited(plain_base, member))
    if plain_base:
        namespace.pop("__contains__", None)  # The value decides that, as it does equality.
    if name == GeneratorType.__name__:
        namespace["__class__"] = GeneratorType
    is_rooted = any(issubclass(base, Proxy) for base in bases)
    return type.__new__(ProxyType, name, (*bases,) if is_rooted else (*bases, Proxy), namespace)


def _inherited(base: type, name: str) -> Callable[[Any], object]:
    return lambda proxy: getattr(base, name).__get__(proxy)
