"""The sidecar process: it runs pickled function calls from stdin until that pipe closes."""

import os
import pickle
import resource
import signal
import sys
import threading
from contextlib import suppress
from typing import IO

from judge.sandbox.helper_process import hangup_poller, take_pipes


def _exit_when_closed(requests: IO[bytes]) -> None:
    """Exit as soon as the judge closes the pipe, even during a call that never returns."""
    hangup_poller(requests)(None)
    os._exit(0)


def serve(memory: int, *modules: str) -> None:
    """Limit this process to `memory` bytes unless that is 0, import `modules`, and take calls."""
    requests, replies = take_pipes()
    threading.Thread(target=_exit_when_closed, args=[requests], daemon=True).start()
    if memory:
        with suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(10_000)
    for module in modules:
        __import__(module)
    while True:
        function, args, seconds = pickle.load(requests)
        # The signal's default action ends this process, even inside a call that holds the GIL.
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            reply = pickle.dumps((function(*args), None))
        except Exception as error:
            reply = pickle.dumps((None, error))
        signal.setitimer(signal.ITIMER_REAL, 0)
        replies.write(reply)
        replies.flush()
