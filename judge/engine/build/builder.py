"""Turn a source into a program, once."""

import json
import shutil
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from weakref import WeakValueDictionary

from judge.engine.build.cache import Cache
from judge.engine.build.folder import TOOL_LIMITS, ConfinedFolder, FinishedFolder
from judge.languages.catalogue import language_named, sample
from judge.languages.language import (
    BuildFolder,
    BuildsFunctions,
    Built,
    CompileError,
    TransientCompileError,
)
from judge.languages.reply import Reply, decode
from judge.model.diagnostic import JudgeError
from judge.model.kinds import Function
from judge.model.limits import Limits
from judge.model.source import Source
from judge.sandbox.program import Execution, Program
from judge.sandbox.runner import Sandbox
from judge.sandbox.sidecar.calling import Sidecar, SidecarLostError

_ERROR_FILE = "error.json"
_REMEMBERED = 256
"""Entries in each of a builder's tables."""

_locks: WeakValueDictionary[Path, threading.Lock] = WeakValueDictionary()
_locks_lock = threading.Lock()


class NoToolchainError(Exception):
    """This machine cannot run the language. The message says what to install."""


@dataclass(frozen=True, slots=True)
class Build:
    program: Program
    language: Built | None = None
    folder: BuildFolder | None = None
    """Both are None for a hosted language."""

    @property
    def is_native(self) -> bool:
        """Whether the file to execute is one that the source made, and is still there."""
        path = Path(self.program.command[0])
        return self.folder is not None and path.is_relative_to(self.folder.path) and path.is_file()

    def reply_of(self, execution: Execution) -> Reply | None:
        """Decode the driver's reply, and complete that of a process that crashed or was stopped."""
        reply = decode(execution.answer)
        if execution.status and self.language and self.folder:
            return self.language.explain(execution, reply, self.folder)
        return reply


@dataclass(slots=True)
class BuildAttempts:
    """What an engine's workers have learnt that the cache does not keep, as it may not last."""

    failures: dict[Path, TransientCompileError | JudgeError] = field(default_factory=dict)
    working_drivers: set[Path] = field(default_factory=set)

    def forget(self) -> None:
        self.failures.clear()
        self.working_drivers.clear()


class Builder:
    """Makes programs for one worker. It raises CompileError, NoToolchainError or JudgeError."""

    def __init__(self, sandbox: Sandbox, attempts: BuildAttempts) -> None:
        self._sandbox, self._attempts = sandbox, attempts
        # A few lines can keep Python's own compiler busy for minutes, so it too is limited.
        self._compiler = Sidecar(TOOL_LIMITS.time, TOOL_LIMITS.memory // 2)
        self._compiled = lru_cache(_REMEMBERED)(self._compile)
        self._finished = lru_cache(_REMEMBERED)(partial(FinishedFolder, sandbox))

    def program(self, name: str, source: Source, limits: Limits) -> Build:
        """Build a source that starts at its main."""
        if isinstance(language := language_named(name), Built):
            make = partial(language.build_program, source)
            return self._built(name, language, limits, make, source)
        return self._hosted(language.compile_program, source, limits.output)

    def function(self, name: str, source: Source, function: Function, limits: Limits) -> Build:
        """Build a source with the driver that calls its function."""
        if isinstance(language := language_named(name), Built):
            assert isinstance(language, BuildsFunctions), "the workspace refuses other languages"
            make = partial(language.build_function, source, function)
            return self._built(name, language, limits, make, source, function)
        return self._hosted(language.compile_function, source, function, limits.output)

    def abort(self) -> None:
        self._compiler.kill()

    def close(self) -> None:
        self._compiler.close()

    def _hosted(self, compile_: Callable[..., Program], *arguments: Hashable) -> Build:
        if isinstance(compiled := self._compiled(compile_, *arguments), CompileError):
            raise compiled.with_traceback(None)
        return Build(compiled)

    def _compile(
        self, compile_: Callable[..., Program], *arguments: Hashable
    ) -> Program | CompileError:
        """Return a source's error and do not raise it, so that it is remembered too."""
        try:
            return self._compiler.call(compile_, *arguments)
        except CompileError as error:
            return error
        except SidecarLostError as error:
            if error.was_killed:
                raise JudgeError("the compiler was killed") from None
            return CompileError(f"the compiler {error}")

    def _built(
        self,
        name: str,
        language: Built,
        limits: Limits,
        make: Callable[[BuildFolder], None],
        *ingredients: object,
    ) -> Build:
        if not language.toolchain():
            raise NoToolchainError(language.requirement())
        cache = Cache()
        # What a compiler made while it could read anything must not be used when it could not.
        toolchain = name, language.fingerprint(), self._sandbox.confinement.layers
        driver, entry = cache.entry(toolchain), cache.entry(toolchain, *ingredients)

        def must_succeed(step: Callable[[BuildFolder], None], folder: BuildFolder) -> None:
            try:
                step(folder)
            except CompileError as error:
                message = f"{language.toolchain()} cannot build anything: {error.message}"
                raise JudgeError(message) from None

        def add_driver(folder: BuildFolder) -> None:
            self._ensure(cache, driver, partial(must_succeed, language.build_driver))
            shutil.copytree(driver, folder.path / "driver")

        def build_solution(folder: BuildFolder) -> None:
            add_driver(folder)
            try:
                make(folder)
            except CompileError as error:
                # The source is to blame only if the toolchain can build a sound one.
                if driver not in self._attempts.working_drivers:
                    with self._scratch(cache) as other:
                        add_driver(other)
                        must_succeed(partial(language.build_program, sample(name)), other)
                    self._attempts.working_drivers.add(driver)
                if isinstance(error, TransientCompileError):
                    raise
                shutil.rmtree(folder.path / "out")
                fields = json.dumps([error.message, error.line, error.details])
                folder.write(f"out/{_ERROR_FILE}", fields.encode())

        self._ensure(cache, entry, build_solution)
        if (entry / _ERROR_FILE).exists():
            raise CompileError(*json.loads((entry / _ERROR_FILE).read_bytes()))
        return Build(language.launch(entry, limits), language, self._finished(entry))

    def _ensure(self, cache: Cache, entry: Path, make: Callable[[BuildFolder], None]) -> None:
        """Make an entry unless it is there. Threads wait for each other, and processes race."""
        with _locks_lock:
            lock = _locks.setdefault(entry, threading.Lock())
        with lock:
            if failure := self._attempts.failures.get(entry):
                raise failure.with_traceback(None)
            if cache.holds(entry):
                return
            try:
                with self._scratch(cache) as folder:
                    make(folder)
                    cache.store(folder.path / "out", entry)
            except (TransientCompileError, JudgeError) as error:
                self._attempts.failures[entry] = error
                raise

    @contextmanager
    def _scratch(self, cache: Cache) -> Iterator[BuildFolder]:
        with cache.scratch() as path:
            (path / "out").mkdir()
            yield ConfinedFolder(self._sandbox, path)
