"""The sidecar process: it runs pickled function calls from stdin until that pipe closes."""

import os
import pickle
import resource
import select
import signal
import sys
import threading
from contextlib import suppress


def _exit_when_closed(descriptor: int) -> None:
    """Exit as soon as the judge closes the pipe, even during a call that never returns."""
    hangup = select.poll()
    hangup.register(descriptor, select.POLLHUP)
    hangup.poll()
    os._exit(0)


def serve(memory: int) -> None:
    requests, replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    # What a call prints could be a hidden case's values, so it goes nowhere.
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    threading.Thread(target=_exit_when_closed, args=[requests.fileno()], daemon=True).start()
    if memory:
        with suppress(ValueError):  # A lower limit is already in force.
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    sys.set_int_max_str_digits(0)
    sys.setrecursionlimit(10_000)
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


if __name__ == "__main__":
    serve(int(sys.argv[1]))
