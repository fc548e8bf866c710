"""Turn a source into a program, once."""

import json
import os
import shutil
import threading
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from weakref import WeakValueDictionary

from judge.engine.build.cache import Cache, key_of
from judge.engine.build.folder import ConfinedFolder, FinishedFolder
from judge.engine.build.modules import module_files
from judge.engine.file_states import files_read
from judge.languages.catalogue import data_files, language_named, sample
from judge.languages.language import (
    OWN_FILES,
    BuildFolder,
    BuildsFunctions,
    Built,
    CompileError,
    TransientCompileError,
)
from judge.languages.reply import Reply, decode
from judge.model.diagnostic import JudgeError
from judge.model.kinds import Called
from judge.model.language_entry import LanguageKey
from judge.model.limits import TOOL_LIMITS, Limits
from judge.model.result import FilesRead
from judge.model.settings import DEFAULT_SETTINGS, LanguageSettings
from judge.model.source import Source
from judge.sandbox.forks import NO_FORK
from judge.sandbox.program import Execution, Program
from judge.sandbox.resource_limits import with_limits
from judge.sandbox.runner import Sandbox
from judge.sandbox.sidecar.calling import Sidecar, SidecarLostError

_ERROR_FILE = "_judge-error.json"
_REMEMBERED = 256
"""Entries in each of a builder's tables."""

_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
# In a fork, the threads that held them are gone.
os.register_at_fork(after_in_child=_locks.clear)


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
        return self.explained(execution, decode(execution.answer))

    def explained(self, execution: Execution, reply: Reply | None) -> Reply | None:
        """Complete the reply of a process that failed, crashed or was stopped."""
        if (execution.status or (reply and reply.failure)) and self.language and self.folder:
            return self.language.explain(execution, reply, self.folder)
        return reply


@dataclass(slots=True)
class BuildAttempts:
    """What a pool's workers have learnt that the cache does not keep, as it may not last."""

    failures: dict[Hashable, TransientCompileError | JudgeError] = field(default_factory=dict)
    working_drivers: set[str] = field(default_factory=set)
    files_read: dict[str, FilesRead] = field(default_factory=dict)
    """By build. Looking at hundreds of headers for each batch would slow a run."""

    def forget(self) -> None:
        # A build that is under way keeps the old tables, so what it learns is forgotten too.
        self.failures, self.working_drivers, self.files_read = {}, set(), {}

    @contextmanager
    def once(self, key: Hashable) -> Iterator[None]:
        """Raise the failure that this step has already met, or remember one that it meets."""
        failures = self.failures
        if failure := failures.get(key):
            raise failure.with_traceback(None)
        try:
            yield
        except (TransientCompileError, JudgeError) as error:
            failures[key] = error
            raise


class Builder:
    """Makes programs for one worker. It raises CompileError, NoToolchainError or JudgeError."""

    def __init__(self, sandbox: Sandbox, attempts: BuildAttempts) -> None:
        self._sandbox, self._attempts = sandbox, attempts
        # A few lines can keep Python's own compiler busy for minutes, so it too is limited.
        self._compiler = Sidecar(TOOL_LIMITS.time, TOOL_LIMITS.memory // 2)
        self._compiled = lru_cache(_REMEMBERED)(self._compile)
        self._finished = lru_cache(_REMEMBERED)(partial(FinishedFolder, sandbox))
        self.files_read: set[FilesRead] = set()
        """What went into the programs and errors that it has given since this was last cleared."""

    def program(
        self,
        name: LanguageKey,
        source: Source,
        limits: Limits,
        settings: LanguageSettings = DEFAULT_SETTINGS,
    ) -> Build:
        """Build a source that starts at its main."""
        if isinstance(language := language_named(name), Built):
            make = partial(language.build_program, source)
            return self._built(name, language, limits, make, source)
        return self._hosted(language.compile_program, source, settings, limits.output)

    def function(
        self, name: str, source: Source, called: Called, limits: Limits, settings: LanguageSettings
    ) -> Build:
        """Build a source with the driver that calls its functions."""
        if isinstance(language := language_named(name), Built):
            assert isinstance(language, BuildsFunctions), "the workspace refuses other languages"
            make = partial(language.build_function, source, called, settings)
            return self._built(name, language, limits, make, source, called, settings)
        return self._hosted(language.compile_function, source, called, settings, limits.output)

    def abort(self) -> None:
        self._compiler.kill()

    def close(self) -> None:
        self._compiler.close()

    def _hosted(self, compile_: Callable[..., Program], source: Source, *more: Hashable) -> Build:
        try:
            with self._attempts.once((compile_, source, *more)):
                compiled = self._compiled(compile_, source, *more)
        except SidecarLostError as error:
            # This is not remembered: cancelling one request must not fail another's same source.
            raise JudgeError(f"the compiler {error}") from None
        if isinstance(compiled, CompileError):
            raise compiled.with_traceback(None)
        if source.folder:
            compiled = replace(compiled, files=source.own_files, data=data_files(source))
        if (resident := compiled.resident) and (paths := list(module_files(resident))):
            self.files_read.add(read := files_read(paths))
            return Build(
                replace(compiled, resident=replace(resident, fingerprint=read.fingerprint))
            )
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
            # A source can make Python's compiler crash or take long, but it cannot make it exit.
            if error.is_late or error.has_crashed:
                raise TransientCompileError(f"the compiler {error}") from None
            raise

    def _built(
        self,
        name: LanguageKey,
        language: Built,
        limits: Limits,
        make: Callable[[BuildFolder], None],
        source: Source,
        *ingredients: object,
    ) -> Build:
        if not language.toolchain():
            raise NoToolchainError(language.requirement())
        cache = Cache()
        # What a compiler made while it could read anything must not be used when it could not.
        toolchain = name, language.fingerprint(), self._sandbox.confinement.layers
        driver, working_drivers = key_of(toolchain), self._attempts.working_drivers

        def must_succeed(step: Callable[[BuildFolder], None], folder: BuildFolder) -> None:
            try:
                step(folder)
            except CompileError as error:
                message = f"{language.toolchain()} cannot build anything: {error.message}"
                raise JudgeError(with_limits(message)) from None

        def add_driver(folder: BuildFolder) -> None:
            entry, read = self._ensure(cache, driver, partial(must_succeed, language.build_driver))
            shutil.copytree(entry, folder.path / "driver")
            folder.note_read(read.paths)

        def build_solution(folder: ConfinedFolder) -> None:
            add_driver(folder)
            try:
                make(folder)
                _add_own_files(source, folder)
            except CompileError as error:
                # The source is to blame only if the toolchain can build a sound one.
                if driver not in working_drivers and (sound := sample(name)).main.data:
                    with self._scratch(cache) as other:
                        add_driver(other)
                        must_succeed(partial(language.build_program, sound), other)
                    working_drivers.add(driver)
                if isinstance(error, TransientCompileError) or folder.is_transient:
                    raise TransientCompileError(*error.fields) from None
                shutil.rmtree(folder.path / "out")
                folder.write(f"out/{_ERROR_FILE}", json.dumps(error.fields).encode())

        key, known = key_of(toolchain, source, *ingredients), self._attempts.files_read
        entry, read = self._ensure(cache, key, build_solution, known.get(key))
        known[key] = read
        if read.paths:
            self.files_read.add(read)
        if (entry / _ERROR_FILE).exists():
            raise CompileError(*json.loads((entry / _ERROR_FILE).read_bytes()))
        program = language.launch(entry, limits)
        if source.folder:
            own, data = str(entry / OWN_FILES), data_files(source)
            program = replace(program, directory=own, readable=(*program.readable, own), data=data)
        return Build(program, language, self._finished(entry))

    def _ensure(
        self,
        cache: Cache,
        key: str,
        make: Callable[[ConfinedFolder], None],
        read: FilesRead | None = None,
    ) -> tuple[Path, FilesRead]:
        """Make an entry unless it is there. Threads wait for each other, and processes race."""
        with NO_FORK:
            lock = _locks.setdefault(key, threading.Lock())
        with lock, self._attempts.once(key):
            read = read or files_read(cache.paths_read(key))
            if not cache.holds(cache.entry(key, read)):
                with self._scratch(cache) as folder:
                    began = folder.path.stat().st_ctime_ns  # By the clock that files go by.
                    make(folder)
                    read = files_read(folder.paths_read, since=began)
                    cache.store(folder.path / "out", cache.entry(key, read))
                    if read.paths:
                        cache.note_paths_read(key, read.paths, folder.path)
            return cache.entry(key, read), read

    @contextmanager
    def _scratch(self, cache: Cache) -> Iterator[ConfinedFolder]:
        with cache.scratch() as path:
            (path / "out").mkdir()
            yield ConfinedFolder(self._sandbox, path)


def _add_own_files(source: Source, folder: BuildFolder) -> None:
    """Keep a program's files with it, as it may read them when it runs."""
    for file in source.own_files:
        if not (folder.path / (name := f"out/{OWN_FILES}/{file.name}")).exists():
            folder.write(name, file.data)
