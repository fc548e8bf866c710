"""Connect to a Dask cluster, and track which of its workers can take a batch."""

import pkgutil
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

import distributed
from distributed.versions import VersionMismatchWarning

from judge import __version__
from judge.cluster.remote import Survey, survey, toolchains_among
from judge.model.diagnostic import InputError, JudgeError
from judge.model.source import LanguageKey

ANSWER_SECONDS = 20
"""How long a question to the scheduler or the workers may take. A frozen one never answers."""
_CONNECT_SECONDS = 3
_WORKER_SECONDS = 10
# Where to look on the other side -> what it is called, and what it is here.
_VERSIONS = {
    "sys:implementation.cache_tag": ("Python", sys.implementation.cache_tag),
    "distributed:__version__": ("distributed", distributed.__version__),
    "judge:__version__": ("judge", __version__),
}
_SAME = "install the same Python, judge and Dask on the scheduler, on every worker and here"
POLL_SECONDS = 0.5
_PATIENCE_SECONDS = 60
"""How long a cluster is given to get back a worker that can do what is wanted."""

_Answer = TypeVar("_Answer")


def connect(address: str) -> tuple[Any, int]:
    """Return a client of a cluster that has this process's software, and its number of threads."""
    try:
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            client: Any = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        is_tls = address.startswith("tls:")
        what = "the DASK_DISTRIBUTED__COMM__TLS__* files" if is_tls else "its form, tcp://host:8786"
        raise InputError(
            f"cannot reach a Dask scheduler at {address}: {error}",
            help=f"check the address and {what}, and that `dask scheduler` is running",
        ) from None
    try:
        threads = _await_workers(client, address)
        _check_versions(client)
    except BaseException as error:
        client.close(timeout=_CONNECT_SECONDS)
        if isinstance(error, OSError):
            raise InputError(
                f"the cluster at {address} has a scheduler or a worker that does not answer",
                help="restart it, or wait until Dask has given it up",
            ) from None
        raise
    return client, threads


def _await_workers(client: Any, address: str) -> int:
    deadline = time.monotonic() + _WORKER_SECONDS
    while not (threads := client.nthreads(callback_timeout=ANSWER_SECONDS)):
        if time.monotonic() > deadline:
            raise InputError(
                f"the cluster at {address} has no workers", help=f"run `dask worker {address}`"
            )
        time.sleep(0.1)
    return sum(threads.values())


def _check_versions(client: Any) -> None:
    # Only the standard library is called, so this works where the judge is not installed.
    for name, (title, ours) in _VERSIONS.items():
        answers = client.run(
            pkgutil.resolve_name, name, on_error="return", callback_timeout=ANSWER_SECONDS
        )
        # A worker that has just been lost gives an OSError.
        found = {
            f"the worker {worker}": answer
            for worker, answer in answers.items()
            if not isinstance(answer, OSError)
        }
        try:
            found["the scheduler"] = client.run_on_scheduler(
                pkgutil.resolve_name, name, callback_timeout=ANSWER_SECONDS
            )
        except (ImportError, AttributeError) as error:
            found["the scheduler"] = error
        for where, theirs in found.items():
            if isinstance(theirs, Exception):
                raise InputError(f"{where} does not have {title} installed", help=_SAME)
            if theirs != ours:
                raise InputError(f"{where} has {title} {theirs}, and this is {ours}", help=_SAME)


class Members:
    """Any thread may use it."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._lock = threading.RLock()
        self._survey: Survey | None = None
        self._surveyed = -POLL_SECONDS
        self._has_toolchain: dict[tuple[str, LanguageKey], bool] = {}
        """By address and language. A worker that is restarted has a new address."""
        self._once_had: set[LanguageKey] = set()
        self._lacking_since: dict[frozenset[LanguageKey], float] = {}

    def forget_toolchains(self) -> None:
        self._has_toolchain = {}

    def ask(
        self, function: Callable[..., _Answer], *args: object, workers: Iterable[str] | None = None
    ) -> dict[str, _Answer]:
        """Call a function on workers, by default all that are ready. Lost ones are left out."""
        addresses = list(self._ready() if workers is None else workers)
        answers = {}
        with suppress(OSError):
            if addresses:
                answers = self._client.run(
                    function,
                    *args,
                    workers=addresses,
                    on_error="return",
                    callback_timeout=ANSWER_SECONDS,
                )
        for answer in answers.values():
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                raise answer
        return {address: it for address, it in answers.items() if not isinstance(it, Exception)}

    def expect(self, languages: Iterable[LanguageKey]) -> None:
        """From now on, wait for a worker with one of these toolchains, and do not go without."""
        with self._lock:
            self._once_had.update(languages)

    def able(self, languages: frozenset[LanguageKey]) -> list[str]:
        """Return the workers that are ready, and have those of the toolchains that any has had.

        There may be none for a while. After that, raise JudgeError.
        """
        with self._lock:
            ready, has = self._ready(), self._has_toolchain
            if new := [it for it in ready if any((it, name) not in has for name in languages)]:
                answers = self.ask(toolchains_among, languages, workers=new)
                for address, found in answers.items():
                    has |= {(address, name): name in found for name in languages}
                    self.expect(found)
            needed = languages & self._once_had
            able = [
                address
                for address in ready
                if all((address, name) in has for name in languages)
                and all(has[address, name] for name in needed)
            ]
            now = time.monotonic()
            if able:
                self._lacking_since.pop(languages, None)
            elif now > self._lacking_since.setdefault(languages, now) + _PATIENCE_SECONDS:
                raise JudgeError(self._lack(needed))
            return able

    def is_stalled(self, key: object) -> bool:
        """Whether, when last looked at, the task had no worker or had one that was not ready."""
        return (found := self._survey) is not None and key in found.stalled

    def _ready(self) -> frozenset[str]:
        if self._client.status != "running":
            raise JudgeError("the connection to the scheduler was lost")
        with self._lock:
            if time.monotonic() > self._surveyed + POLL_SECONDS:
                try:
                    self._survey = self._client.run_on_scheduler(
                        survey, callback_timeout=ANSWER_SECONDS
                    )
                except OSError:
                    self._survey = None
                self._surveyed = time.monotonic()
            return self._survey.ready if self._survey else frozenset()

    def _lack(self, needed: frozenset[LanguageKey]) -> str:
        if self._survey is None:
            return "the scheduler does not answer"
        if self._survey.ready and needed:
            names = " and ".join(sorted(map(str, needed)))
            return f"the cluster has no worker left with a toolchain for {names}"
        return "the cluster has no workers left"
