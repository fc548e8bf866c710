"""Build and cache what one toolchain makes: its driver, solutions and precompiled headers."""

import json
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path

from judge.engine.build.attempts import BuildAttempts
from judge.engine.build.folder import ConfinedFolder
from judge.engine.build.server import ToolServer
from judge.files.cache import Cache, key_of
from judge.files.states import files_read
from judge.languages.catalogue import sample
from judge.languages.language import (
    OWN_FILES,
    BuildFolder,
    Built,
    CompileError,
    Precompilation,
    Tool,
    TransientCompileError,
)
from judge.model.diagnostic import JudgeError
from judge.model.result import FilesRead
from judge.model.source import LanguageKey, Source
from judge.sandbox.resource_limits import with_limits
from judge.sandbox.runner import Sandbox

_ERROR_FILE = "_judge-error.json"
_MOST_PRECOMPILED = 3
"""The most precompiled entries that are kept; each takes over 100 MB."""


class ToolchainBuilds:
    """Finds one language's builds in the cache, and makes those that are missing."""

    def __init__(
        self,
        name: LanguageKey,
        language: Built,
        sandbox: Sandbox,
        server: ToolServer,
        attempts: BuildAttempts,
    ) -> None:
        self._name, self._language, self._attempts = name, language, attempts
        self.sandbox, self.server, self._cache = sandbox, server, Cache()
        # The layers are in the key so that a confined run never uses an unconfined build.
        self._key = key_of(name, language.fingerprint(), sandbox.confinement.layers)

    def solution(
        self, make: Callable[[BuildFolder], None], source: Source, *ingredients: object
    ) -> tuple[Path, FilesRead]:
        """Return a solution's cache entry, which may hold a compile error, and the files read."""
        key, known = key_of(self._key, source, *ingredients), self._attempts.files_read
        build = partial(self._build_solution, make, source)
        entry, known[key] = self._ensure(self._cache, key, build, known.get(key))
        return entry, known[key]

    def driver(self) -> tuple[Path, FilesRead]:
        build = partial(self._must_succeed, self._language.build_driver)
        return self._ensure(self._cache, self._key, build)

    def precompiled(self, wanted: Precompilation) -> tuple[Path, FilesRead] | None:
        """Return a precompiled entry if it is cached or worth making now. Never wait for one."""
        cache, key = Cache("precompiled"), key_of(self._key, wanted.name)
        read = files_read(cache.paths_read(key))
        if cache.holds(entry := cache.entry(key, read)):
            return entry, read
        misses = self._attempts.misses.setdefault(key, cache.count_miss(key))
        # Doubled, as other workers finish about as many builds while it is being made.
        enough = 2 * wanted.pays_after
        served = list(islice(filter(wanted.serves, self._attempts.request.sources), enough))
        if misses < wanted.pays_after and len(served) < enough:
            return None
        with cache.claim(key) as is_ours, suppress(CompileError, JudgeError, OSError):
            if is_ours:
                cache.forget_misses(key)  # So that a failure is not retried for every build.
                cache.keep_latest(_MOST_PRECOMPILED - 1)
                return self._ensure(cache, key, wanted.make)
        return None

    def _build_solution(
        self, make: Callable[[BuildFolder], None], source: Source, folder: ConfinedFolder
    ) -> None:
        self._add_driver(folder)
        try:
            make(folder)
        except CompileError as error:
            self._require_working()
            if isinstance(error, TransientCompileError) or folder.is_transient:
                raise TransientCompileError(*error.fields) from None
            shutil.rmtree(folder.path / "out")
            folder.write(f"out/{_ERROR_FILE}", json.dumps(error.fields).encode())
            return
        for file in source.own_files:  # The program may read them when it runs.
            if not (folder.path / (name := f"out/{OWN_FILES}/{file.name}")).exists():
                folder.write(name, file.data)

    def _require_working(self) -> None:
        """Raise JudgeError if the toolchain cannot even build its language's sample program."""
        working = self._attempts.working_drivers
        if self._key not in working and (sound := sample(self._name)).main.data:
            with self._scratch(self._cache) as folder:
                self._add_driver(folder)
                self._must_succeed(partial(self._language.build_program, sound), folder)
            working.add(self._key)

    def _must_succeed(self, step: Callable[[BuildFolder], None], folder: BuildFolder) -> None:
        try:
            step(folder)
        except CompileError as error:
            message = f"{self._language.toolchain()} cannot build anything: {error.message}"
            raise JudgeError(with_limits(message)) from None

    def _add_driver(self, folder: BuildFolder) -> None:
        entry, read = self.driver()
        shutil.copytree(entry, folder.path / "driver")
        folder.note_read(read.paths)

    def _ensure(
        self,
        cache: Cache,
        key: str,
        make: Callable[[ConfinedFolder], None],
        read: FilesRead | None = None,
    ) -> tuple[Path, FilesRead]:
        """Return a cache entry, building it if it is missing."""
        read = read or files_read(cache.paths_read(key))
        if not cache.holds(cache.entry(key, read)):
            with self._attempts.in_turn(cache, key):
                read = files_read(cache.paths_read(key))  # Another worker may have built it.
                if not cache.holds(cache.entry(key, read)):
                    read = self._build(cache, key, make)
        return cache.entry(key, read), read

    def _build(self, cache: Cache, key: str, make: Callable[[ConfinedFolder], None]) -> FilesRead:
        """Make an entry and store it. Return the files that its build read."""
        with self._scratch(cache) as folder:
            began = folder.path.stat().st_ctime_ns  # The file system's clock.
            make(folder)
            read = files_read(folder.paths_read, since=began)
            cache.store(folder.path / "out", cache.entry(key, read))
            if read.paths:
                cache.note_paths_read(key, read.paths, folder.path)
        return read

    @contextmanager
    def _scratch(self, cache: Cache) -> Iterator[ConfinedFolder]:
        with cache.scratch() as path:
            (path / "out").mkdir()
            yield _ScratchFolder(self, path)


class _ScratchFolder(ConfinedFolder):
    """The folder of a build in progress, with access to precompiled files and the tool server."""

    def __init__(self, builds: ToolchainBuilds, path: Path) -> None:
        super().__init__(builds.sandbox, path)
        self._builds = builds

    def precompiled(self, wanted: Precompilation) -> Path | None:
        if not (cached := self._builds.precompiled(wanted)):
            return None
        entry, read = cached
        self.note_read(read.paths)
        self.also_readable.add(str(entry))
        return entry

    def ask(self, server: Tool, request: bytes) -> bytes | None:
        driver, _ = self._builds.driver()
        return self._builds.server.ask(server, driver, self.sandbox.confinement, request)


def raise_cached_error(entry: Path) -> None:
    if (entry / _ERROR_FILE).exists():
        raise CompileError(*json.loads((entry / _ERROR_FILE).read_bytes()))
