"""The judge's end of one launcher."""

import contextlib
import marshal
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from judge.sandbox.launcher import files, protocol
from judge.sandbox.program import Execution, Fault, Job, Stop

_BOOT = (
    "import sys; sys.path.append(sys.argv[1]); from judge.sandbox.launcher.main import main; main()"
)
# A resident program's whole environment. Libraries keep to one thread, as time is CPU time.
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "PYTHONCOERCECLOCALE": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}
# Settings of the judge's own without which this Python, or NumPy, may not work at all.
_PASSED_ON = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
_EXIT_SECONDS = 0.3


class LauncherLostError(Exception):
    """The launcher has died, or could not be set up."""


class Connection:
    def __init__(self) -> None:
        self._inputs = files.nameless_file()
        os.set_inheritable(self._inputs, False)
        their_requests, requests = os.pipe()
        results, their_results = os.pipe()
        self._requests = open(requests, "wb", buffering=0)  # noqa: SIM115
        self._results = open(results, "rb")  # noqa: SIM115
        descriptors = (their_requests, their_results, self._inputs)
        package_parent = str(Path(__file__).parents[2])
        passed_on = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-SsP", "-c", _BOOT, package_parent, *map(str, descriptors)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=descriptors,
                cwd="/",
                env=_ENVIRONMENT | passed_on,
                # Out of reach of Ctrl-C and of the terminal. It leaves when `requests` closes.
                start_new_session=True,
            )
        finally:
            os.close(their_requests)
            os.close(their_results)

    def set_up(self, setup: dict[str, Any]) -> None:
        self._send(setup)
        if isinstance(reply := self._receive(), Fault):
            raise LauncherLostError(reply.reason)

    def run(
        self, batch: dict[str, Any], prelude: bytes, jobs: Sequence[Job]
    ) -> Iterator[Execution | Fault]:
        """Yield what became of each job. A caller that stops early must close the connection."""
        os.ftruncate(self._inputs, 0)
        with open(self._inputs, "wb", closefd=False) as inputs:
            inputs.seek(0)
            inputs.write(prelude)
            sizes = []
            for job in jobs:
                inputs.write(job.request)
                if isinstance(job.stdin, Path):
                    inputs.flush()
                    sizes.append((len(job.request), self._append_file(job.stdin)))
                else:
                    sizes.append((len(job.request), inputs.write(job.stdin)))
        self._send(batch | {"prelude": len(prelude), "jobs": sizes})
        for _ in jobs:
            yield self._receive()

    def hang_up(self) -> None:
        """Have the launcher end its child and leave. Any thread may call this."""
        self._requests.close()
        try:
            self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def close(self) -> None:
        self._results.close()
        self.hang_up()
        os.close(self._inputs)

    def _append_file(self, path: Path) -> int:
        with path.open("rb", buffering=0) as file:
            size = os.fstat(file.fileno()).st_size
            files.copy(file.fileno(), 0, size, self._inputs)
        return size

    def _send(self, message: dict[str, Any]) -> None:
        data = marshal.dumps(message)
        unsent = protocol.LENGTH.pack(len(data)) + data
        # If the launcher has gone, the read that follows will find that out.
        with contextlib.suppress(BrokenPipeError, ValueError):
            while unsent:
                unsent = unsent[self._requests.write(unsent) :]

    def _receive(self) -> Execution | Fault:
        header = protocol.HEADER.unpack(self._read(protocol.HEADER.size))
        status, stop, cpu, wall, memory, output, *sizes = header
        stdout, stderr, answer = map(self._read, sizes)
        if stop == protocol.FAULT:
            return Fault(stderr.decode(errors="replace").strip())
        return Execution(status, Stop(stop), cpu, wall, memory, output, stdout, stderr, answer)

    def _read(self, size: int) -> bytes:
        data = self._results.read(size)
        if len(data) < size:
            raise LauncherLostError(f"the launcher died, with status {self._process.wait()}")
        return data
