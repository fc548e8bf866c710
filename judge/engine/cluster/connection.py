"""Reach a cluster, and make sure that it can run this judge's batches."""

import pkgutil
import sys
import time
import warnings
from typing import Any

import distributed
from distributed.versions import VersionMismatchWarning

from judge import __version__
from judge.model.diagnostic import InputError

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
