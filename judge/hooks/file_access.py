"""Notice when hooks use more than their own code, their arguments and the installed packages."""

import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import source_from_cache
from typing import Any

from judge.files.states import Stamp, stamp

# Audit events. The first argument of those in the first set is a path.
_READS = frozenset({"open", "os.listdir", "os.scandir", "sqlite3.connect"})
_ASKS_OTHERS = frozenset(
    {"subprocess.Popen", "os.system", "os.posix_spawn", "os.fork", "socket.connect"}
)


class OutsideUse:
    """There is one in a sidecar, for as long as that lives."""

    def __init__(self) -> None:
        self.is_found = False
        self._is_watching = False
        self._stamps: dict[str, Stamp] = {}
        own = os.path.dirname(os.path.dirname(__file__))
        folders = (sysconfig.get_path("stdlib"), *site.getsitepackages(), own)
        self._installed = tuple(f"{folder}/" for folder in folders)
        sys.addaudithook(self._note)

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._is_watching = True
        try:
            yield
        finally:
            self._is_watching = False

    def has_changed(self) -> bool:
        """Whether a file that the hooks have read, and may remember, is no longer as it was."""
        return any(stamp(path) != earlier for path, earlier in self._stamps.items())

    def _note(self, event: str, args: tuple[Any, ...]) -> None:
        if not self._is_watching:
            return
        if event in _ASKS_OTHERS:
            self.is_found = True
        elif event in _READS and not isinstance(args[0], int):
            path = os.path.abspath(os.fsdecode(args[0] or "."))
            only_writes = event == "open" and args[2] & os.O_ACCMODE == os.O_WRONLY
            # `import` lists each folder of the module path.
            if not (only_writes or path in sys.path or path.startswith(self._installed)):
                self.is_found = True
                with suppress(ValueError):
                    path = source_from_cache(path)
                self._stamps.setdefault(path, stamp(path))
