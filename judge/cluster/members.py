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
"""The timeout for a call to the scheduler or the workers, since a frozen one never answers."""
_CONNECT_SECONDS = 3
_WORKER_SECONDS = 10
# A name to resolve remotely -> its title in messages, and its value in this process.
_VERSIONS = {
    "sys:implementation.cache_tag": ("Python", sys.implementation.cache_tag),
    "distributed:__version__": ("distributed", distributed.__version__),
    "judge:__version__": ("judge", __version__),
}
_HELP = "install the same Python, judge and Dask on the scheduler, on every worker and here"
POLL_SECONDS = 0.5
_PATIENCE_SECONDS = 60
"""How long to wait for a suitable worker when the cluster has none."""

_Answer = TypeVar("_Answer")


def connect(address: str) -> tuple[Any, int]:
    """Connect to a cluster and check its versions. Return the client and the thread count."""
    try:
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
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
            help = f"run `dask worker {address}`"
            raise InputError(f"the cluster at {address} has no workers", help=help)
        time.sleep(0.1)
    return sum(threads.values())


def _check_versions(client: Any) -> None:
    # Only the standard library is called, so this works where the judge is not installed.
    timeout = {"callback_timeout": ANSWER_SECONDS}
    for name, (title, ours) in _VERSIONS.items():
        answers = client.run(pkgutil.resolve_name, name, on_error="return", **timeout)
        # A worker that has just been lost gives an OSError.
        values = {
            f"the worker {worker}": answer
            for worker, answer in answers.items()
            if not isinstance(answer, OSError)
        }
        try:
            values["the scheduler"] = client.run_on_scheduler(pkgutil.resolve_name, name, **timeout)
        except (ImportError, AttributeError) as error:
            values["the scheduler"] = error
        for where, theirs in values.items():
            if isinstance(theirs, Exception):
                raise InputError(f"{where} does not have {title} installed", help=_HELP)
            if theirs != ours:
                raise InputError(f"{where} has {title} {theirs}, and this is {ours}", help=_HELP)


class Members:
    """Tracks which Dask workers are ready, and which toolchains they have. Thread-safe."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._lock = threading.RLock()
        self._survey: Survey | None = None
        self._surveyed = -POLL_SECONDS
        self._has_toolchain: dict[tuple[str, LanguageKey], bool] = {}
        """Whether a worker has a toolchain, by address (new after a restart) and language."""
        self._once_had: set[LanguageKey] = set()
        self._lacking_since: dict[frozenset[LanguageKey], float] = {}

    def forget_toolchains(self) -> None:
        self._has_toolchain = {}

    def ask(
        self, function: Callable[..., _Answer], *args: object, workers: Iterable[str] | None = None
    ) -> dict[str, _Answer]:
        """Call a function on workers (by default all ready ones), skipping any that are lost."""
        addresses = list(self._ready() if workers is None else workers)
        options = {"workers": addresses, "on_error": "return", "callback_timeout": ANSWER_SECONDS}
        replies, answers = {}, {}
        with suppress(OSError):
            if addresses:
                replies = self._client.run(function, *args, **options)
        for address, reply in replies.items():
            if not isinstance(reply, Exception):
                answers[address] = reply
            elif not isinstance(reply, OSError):
                raise reply
        return answers

    def expect(self, languages: Iterable[LanguageKey]) -> None:
        """Record that the cluster has had these toolchains, so `able` will require them."""
        with self._lock:
            self._once_had.update(languages)

    def able(self, languages: frozenset[LanguageKey]) -> list[str]:
        """Return the ready workers that can run `languages`, ignoring toolchains none ever had.

        Raise JudgeError if there has been no such worker for `_PATIENCE_SECONDS`.
        """
        with self._lock:
            ready, has = self._ready(), self._has_toolchain
            if new := [addr for addr in ready if any((addr, key) not in has for key in languages)]:
                answers = self.ask(toolchains_among, languages, workers=new)
                for address, present in answers.items():
                    has |= {(address, name): name in present for name in languages}
                    self.expect(present)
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
                raise JudgeError(self._why_no_worker(needed))
            return able

    def is_stalled(self, key: object) -> bool:
        """Whether, at the last survey, the task had no worker or one that was not ready."""
        return (latest := self._survey) is not None and key in latest.stalled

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

    def _why_no_worker(self, needed: frozenset[LanguageKey]) -> str:
        if self._survey is None:
            return "the scheduler does not answer"
        if self._survey.ready and needed:
            names = " and ".join(sorted(map(str, needed)))
            return f"the cluster has no worker left with a toolchain for {names}"
        return "the cluster has no workers left"
