"""The pipes between two programs, and the record of what passed through them."""

import fcntl
import os
import select
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from io import FileIO
from typing import NamedTuple

from judge.files.forks import NO_FORK, keep_from_forks
from judge.sandbox.connection import socket_pair

PIPE_BYTES = 2**20
"""The capacity of each pipe. As on Kattis, a solution may write this much before it reads."""
_CHUNK = 2**16
_KEPT_BYTES = 2**12


class Turn(NamedTuple):
    """What one program wrote before the other program next wrote anything."""

    is_solutions: bool
    data: bytes


class Transcript:
    """Keeps the last few kilobytes of a conversation, and counts all of its turns and bytes."""

    def __init__(self) -> None:
        self.last_turns: deque[Turn] = deque()
        self.turns = self.size = 0
        self.is_closed = False
        self._kept = 0

    @property
    def is_whole(self) -> bool:
        return self._kept == self.size

    def add(self, is_solutions: bool, data: bytes) -> None:
        if self.is_closed or not data:
            return
        self.size += len(data)
        if self.last_turns and self.last_turns[-1].is_solutions == is_solutions:
            self._kept -= len(earlier := self.last_turns.pop().data)
            data = earlier + data
        else:
            self.turns += 1
        self.last_turns.append(Turn(is_solutions, data := data[-_KEPT_BYTES:]))
        self._kept += len(data)
        while self._kept > 2 * _KEPT_BYTES:
            self._kept -= len(self.last_turns.popleft().data)


class Relay:
    """Copies data from `source` to `sink`, and closes both at the end. With no `sink`, it discards.

    `record` is called with each chunk, and with an empty one at the end. With no `source`, the
    relay writes only what is passed to `send`.
    """

    def __init__(
        self,
        source: FileIO | None,
        sink: FileIO | None,
        record: Callable[[bytes], object] | None = None,
    ) -> None:
        self._source, self._sink, self._record = source, sink, record
        self._unsent = b""

    @property
    def awaited(self) -> tuple[int, int] | None:
        """The descriptor and poll event to wait for before calling `advance`. None at the end."""
        if self._unsent and self._sink:
            return self._sink.fileno(), select.POLLOUT
        source = self._source
        return (source.fileno(), select.POLLIN) if source and not source.closed else None

    def send(self, data: bytes) -> None:
        self._unsent += data

    def advance(self) -> None:
        if self._source and not (self._unsent and self._sink):
            self._unsent = self._source.read(_CHUNK)
            if self._record and self._unsent is not None:
                self._record(self._unsent)
            if self._unsent == b"":
                self._source.close()
                if self._sink:
                    self._sink.close()
        if self._unsent and self._sink:
            self._unsent = self._unsent[self._sink.write(self._unsent) or 0 :]

    def discard(self) -> None:
        self._sink = None


@dataclass(slots=True)
class Stream:
    """One direction of a conversation.

    The judge keeps a copy of both ends. So the writer never gets SIGPIPE, and the reader finds the
    end of its input only when the judge has closed `inlet` too.
    """

    inlet: FileIO
    outlet: FileIO
    relay: Relay | None = None
    """The relay between the two ends, or None while one pipe joins the programs directly."""

    @classmethod
    def open(cls, closer: ExitStack, record: Callable[[bytes], object] | None) -> "Stream":
        source, inlet = open_pipe(closer)
        if record is None:
            return cls(inlet, source)
        outlet, sink = open_pipe(closer)
        os.set_blocking(sink.fileno(), False)
        return cls(inlet, outlet, Relay(source, sink, record))

    def discard(self) -> None:
        """Discard all further data, so that the writer does not block once the reader is gone."""
        self.relay = self.relay or Relay(self.outlet, None)
        self.relay.discard()


def open_socket_pair(closer: ExitStack) -> tuple[FileIO, FileIO]:
    """Open two connected ends, each of which can both read and write."""
    with NO_FORK:
        first, second = (closer.enter_context(FileIO(end, "r+")) for end in socket_pair())
        keep_from_forks(first, second)
    return first, second


def open_pipe(closer: ExitStack) -> tuple[FileIO, FileIO]:
    with NO_FORK:
        reading, writing = map(closer.enter_context, map(FileIO, os.pipe(), "rw"))
        keep_from_forks(writing)
    with suppress(AttributeError, OSError):
        fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, PIPE_BYTES)
    return reading, writing
