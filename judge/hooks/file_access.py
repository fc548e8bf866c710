"""Detect when hooks depend on outside files or processes, which no fingerprint covers."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import source_from_cache
from typing import Any

from judge.files.states import Stamp, stamp

# Audit events that read the path in their first argument, and those that reach other processes.
_READ_EVENTS = frozenset({"open", "os.listdir", "os.scandir", "sqlite3.connect"})
_PROCESS_EVENTS = frozenset(
    {"subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "socket.connect"}
)


class AccessMonitor:
    """An audit hook that notes outside reads and processes. It lasts as long as its sidecar."""

    def __init__(self) -> None:
        self.has_used_outside = False
        self._is_watching = False
        self._stamps: dict[str, Stamp] = {}
        package = os.path.dirname(os.path.dirname(__file__))
        folders = (sysconfig.get_path("stdlib"), *site.getsitepackages(), package)
        self._installed = tuple(f"{folder}/" for folder in folders)
        sys.addaudithook(self._on_event)

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._is_watching = True
        try:
            yield
        finally:
            self._is_watching = False

    def has_changed(self) -> bool:
        """Whether any file that the hooks have read, and may have cached, has changed since."""
        return any(stamp(path) != earlier for path, earlier in self._stamps.items())

    def _on_event(self, event: str, args: tuple[Any, ...]) -> None:
        if not self._is_watching:
            return
        if event in _PROCESS_EVENTS:
            self.has_used_outside = True
        elif event in _READ_EVENTS and not isinstance(args[0], int):
            path = os.path.abspath(os.fsdecode(args[0] or "."))
            only_writes = event == "open" and args[2] & os.O_ACCMODE == os.O_WRONLY
            # `import` lists each folder of the module path.
            if not (only_writes or path in sys.path or path.startswith(self._installed)):
                self.has_used_outside = True
                with suppress(ValueError):
                    path = source_from_cache(path)
                self._stamps.setdefault(path, stamp(path))
