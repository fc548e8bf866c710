"""Keep a compiler running between builds, confined and unable to write files.

Each request and each answer is a four-byte big-endian length, followed by that many bytes.
"""

import os
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from time import monotonic

from judge.languages.language import Tool
from judge.model.limits import TOOL_LIMITS
from judge.sandbox.confinement import Confinement
from judge.sandbox.connection import LauncherLostError
from judge.sandbox.interaction.side import Party, Side, serve
from judge.sandbox.interaction.streams import Relay, open_pipe
from judge.sandbox.program import Program
from judge.sandbox.runner import AbortedError, Sandbox

_LENGTH = 4


class ToolServer:
    """Keeps one worker's compiler running. It restarts when its requests use up `TOOL_LIMITS`."""

    def __init__(self) -> None:
        self._running: _ServerProcess | None = None
        self._lock = threading.Lock()
        self._is_aborted = False

    def ask(
        self, tool: Tool, folder: Path, confinement: Confinement, request: bytes
    ) -> bytes | None:
        """Send a request to `tool`, started in `folder`. Return None if no answer comes."""
        program = Program(
            tool.command,
            environment=tool.environment,
            directory=str(folder),
            readable=(*tool.readable, str(folder)),
            reserve=tool.reserve,
        )
        if self._running and self._running.setting != (program, confinement):
            self.close()
        with self._lock:
            if self._is_aborted:
                raise AbortedError
            running = self._running = self._running or _ServerProcess(program, confinement)
        answer = None
        try:
            with suppress(LauncherLostError, OSError):
                answer = running.ask(request)
        finally:
            if answer is None:
                self.close()
        return answer

    def abort(self) -> None:
        with self._lock:
            self._is_aborted = True
            if self._running:
                self._running.sandbox.abort()

    def close(self) -> None:
        with self._lock:
            running, self._running = self._running, None
        if running:
            running.close()


class _ServerProcess:
    """One compiler process and its pipes. It starts on the first request."""

    def __init__(self, program: Program, confinement: Confinement) -> None:
        self.setting, self.sandbox = (program, confinement), Sandbox(confinement)
        self._closer = ExitStack()
        self._side: Side | None = None
        self._received = bytearray()

    def ask(self, request: bytes) -> bytes | None:
        side, received = self._side or self._start(), self._received
        self._requests.send(len(request).to_bytes(_LENGTH) + request)
        deadline = monotonic() + TOOL_LIMITS.wall
        while len(received) < _LENGTH + int.from_bytes(received[:_LENGTH]):
            if not side.is_running or monotonic() > deadline or len(received) > TOOL_LIMITS.output:
                return None
            serve([side], [self._requests, self._answers], deadline - monotonic())
        answer = bytes(received[_LENGTH:])
        received.clear()
        return answer

    def close(self) -> None:
        self.sandbox.close()
        self._closer.close()

    def _start(self) -> Side:
        closer = self._closer
        (stdin, requests), (answers, stdout) = open_pipe(closer), open_pipe(closer)
        os.set_blocking(requests.fileno(), False)
        self._requests = Relay(None, requests)
        self._answers = Relay(answers, None, self._received.extend)
        party = Party(self.sandbox, self.setting[0], TOOL_LIMITS)
        self._side = Side(party, stdin, stdout, False, closer)
        return self._side
