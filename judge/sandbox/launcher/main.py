"""The launcher's main loop: confine itself, preload modules, then fork for each batch."""

import _signal  # type: ignore[import-not-found]  # `signal` would bring in `enum`.
import gc
import marshal
import os
import sys

from judge.sandbox.launcher import files, kernel, protocol, usage
from judge.sandbox.launcher.batch import BatchProcess, send_failure
from judge.sandbox.launcher.child import limit_launcher
from judge.sandbox.launcher.piped import PipedProcess
from judge.sandbox.launcher.shared import SharedProcess

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any, NoReturn

_PRELOAD_SECONDS = 60


class Launcher:
    """The launcher process: it reads batches from `requests`, and forks to run each one."""

    def __init__(self, requests: int, results: int, inputs: int) -> None:
        self._requests, self._results, self._inputs = requests, results, inputs
        self._driver: ModuleType | None = None
        self._filter: kernel.Filter | None = None
        self._warm_size = (0, 0)

    def serve(self) -> "NoReturn":
        """Run batches until the judge hangs up. On any failure, exit: the judge starts another."""
        try:
            self._set_up(**self._receive())
            os.write(self._results, bytes(protocol.HEADER.size))
            while self._run_batch(self._receive()) == 0:
                pass
        except EOFError:
            pass
        except Exception as error:
            send_failure(self._results, f"the launcher failed: {error}".encode(), fatal=True)
        os._exit(1)

    def _receive(self) -> "Any":
        (size,) = protocol.LENGTH.unpack(files.read_exactly(self._requests, protocol.LENGTH.size))
        return marshal.loads(files.read_exactly(self._requests, size))

    def _set_up(
        self,
        resident: tuple[str, list[str], list[str]] | None,
        environment: dict[str, str],
        drops_privileges: bool,
        has_landlock: bool,
        ruleset: tuple[bytes, list[tuple[str, int]]] | None,
        own_filter: tuple[bytes, int | None] | None,
        child_filter: tuple[bytes, int | None] | None,
    ) -> None:
        # Python ignores the first two, and whoever started the judge may have ignored the others.
        for name in ("SIGPIPE", "SIGXFSZ", "SIGXCPU", "SIGALRM", "SIGCHLD"):
            _signal.signal(getattr(_signal, name), _signal.SIG_DFL)
        _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
        limit_launcher()
        del os.environ["LD_BIND_NOW"]  # The dynamic linker has already read it.
        if resident:
            os.environ.update(environment)
            sys.path += resident[1]
            __import__(resident[0])
            self._driver = sys.modules[resident[0]]
            sys.path[:] = resident[1]
        # A solution chooses which modules are preloaded, so they load in confinement.
        if drops_privileges:
            kernel.drop_privileges(keep_file_access=has_landlock)
        if ruleset:
            descriptor = kernel.create_ruleset(*ruleset)
            kernel.perform([kernel.entering_ruleset(descriptor)])
            os.close(descriptor)
        if own_filter:
            call_filter = kernel.Filter(*own_filter)
            kernel.perform([call_filter.loading])
        if child_filter:
            self._filter = kernel.Filter(*child_filter)
        if resident and self._driver:
            _signal.alarm(_PRELOAD_SECONDS)
            self._driver.prepare(resident[2])
            _signal.alarm(0)
        gc.collect()
        if resident:
            self._warm_size = usage.own_size()
        # A collection in a child would otherwise touch, and so copy, every inherited object.
        gc.freeze()
        os.closerange(0, protocol.PROCEED + 1)

    def _run_batch(self, batch: "dict[str, Any]") -> int:
        if pid := os.fork():
            return os.wait4(pid, 0)[1]
        kernel.perform(kernel.dying_with_parent())
        channels = (self._requests, self._results, self._inputs)
        setting = channels, self._driver, self._filter, self._warm_size
        if batch.pop("is_shared", False):
            SharedProcess(*setting, **batch).run_shared(self._requests)
        elif (counts_stdout := batch.pop("counts_piped_stdout", None)) is None:
            BatchProcess(*setting, **batch).run()
        else:
            PipedProcess(*setting, **batch).run_piped(self._requests, counts_stdout)
        os._exit(0)


def main() -> None:
    Launcher(*(files.set_aside(int(descriptor)) for descriptor in sys.argv[2:])).serve()
