"""Remember, until the pool's next request, which builds were tried and how they ended."""

import os
import pickle
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Self

from judge.files.cache import Cache, key_of
from judge.languages.language import TransientCompileError
from judge.model.diagnostic import JudgeError
from judge.model.result import FilesRead
from judge.model.source import Source

_MOST_SOURCES = 100
_PASSING_FAILURES = (TransientCompileError, JudgeError)
"""The failures that may not recur, and so are not kept in the cache."""


@dataclass(frozen=True, slots=True)
class BuildRequest:
    """What builds need to know about a pool's latest request."""

    token: bytes
    """Random bytes that tell this request from every other."""
    sources: tuple[Source, ...]
    """The first sources that a toolchain will build, which show whether precompiling pays."""

    @classmethod
    def of(cls, sources: Iterable[Source] = ()) -> Self:
        return cls(os.urandom(16), tuple(islice(sources, _MOST_SOURCES)))


class BuildAttempts:
    """Build failures and other short-lived facts, which the workers in one process share."""

    def __init__(self, pool_token: bytes | None = None) -> None:
        """The workers that have one `pool_token` take turns. None waits for another run's."""
        self.pool_token = pool_token or os.urandom(16)
        self.begin(BuildRequest.of())

    def begin(self, request: BuildRequest) -> None:
        """Forget all that was recorded for the earlier request."""
        self.request = request
        # New objects, not `clear()`: a build in progress must write only to the old ones.
        self._failures: dict[Hashable, Exception] = {}
        self.working_drivers: set[str] = set()
        self.files_read: dict[str, FilesRead] = {}
        """The files that each build read, by the build's key, kept so as to check them once."""
        self.misses: dict[str, int] = {}
        """How many builds had missed each precompiled entry when this request first missed it."""

    @contextmanager
    def once(self, key: Hashable) -> Iterator[None]:
        """Guard a build step: re-raise its earlier failure, or record the one it now raises."""
        failures = self._failures
        if failure := failures.get(key):
            raise failure.with_traceback(None)
        try:
            yield
        except _PASSING_FAILURES as error:
            failures[key] = error
            raise

    @contextmanager
    def in_turn(self, cache: Cache, key: str) -> Iterator[None]:
        """Guard a build as `once` does, across the pool's processes too, one worker at a time."""
        token = self.request.token
        with self.once(key), cache.turn(key_of(self.pool_token, key)) as note:
            if note.read(len(token)) == token:
                raise pickle.loads(note.read())
            try:
                yield
            except _PASSING_FAILURES as error:
                note.truncate(0)
                note.write(token + pickle.dumps(error))
                raise
