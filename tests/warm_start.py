"""Run the real command in a fork of a process that has already imported it.

Importing pandas and the judge is most of what a small run costs. Nothing else is shared: each run
has its own process, streams, folder and environment.

As in the tests' own process, a run has one worker unless it is given `--jobs`.
"""

import atexit
import gc
import os
import pickle
import pkgutil
import runpy
import signal
import socket
import subprocess
import sys
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module

_OTHER_IMPORTS = (
    "judge.cli.main",
    "judge.report.formats.tables",
    "judge.report.formats.samples",
    "judge.report.formats.page.document",
    "judge.languages.python.language",
    "judge.engine.kinds.calls",
    "judge.engine.kinds.stdio",
    "judge.hooks.host",
    "pandas.io.formats.csvs",
    "bs4",
)
_ENVIRONMENT = dict(os.environ)
_idle = deque()


def can_run(env):
    """Whether these variables would have started the interpreter in the same way."""
    names = (it for it in {*env, *_ENVIRONMENT} if it.startswith(("PYTHON", "LC_", "LANG", "TZ")))
    return all(env.get(name) == _ENVIRONMENT.get(name) for name in names)


def run(arguments, cwd, env, input, timeout):
    """Do as `subprocess.run` does when it captures text."""
    # Two take turns, so that runs which a test compares have different seeds for `hash`.
    server = _idle.popleft() if len(_idle) > 1 else _Server()
    done = server.run(arguments, cwd, env, input, timeout)
    _idle.append(server)
    if done.returncode == -signal.SIGALRM:
        raise subprocess.TimeoutExpired(arguments, timeout, done.stdout, done.stderr)
    return done


def stop():
    while _idle:
        _idle.pop().stop()


class _Server:
    def __init__(self):
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                [sys.executable, "-P", __file__],
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                env={"OPENBLAS_NUM_THREADS": "1"} | _ENVIRONMENT,  # A fork would lose its threads.
            )

    def run(self, arguments, cwd, env, input, timeout):
        (its_in, stdin), (stdout, its_out), (stderr, its_err) = os.pipe(), os.pipe(), os.pipe()
        socket.send_fds(self._socket, [b"."], streams := [its_in, its_out, its_err])
        for descriptor in streams:
            os.close(descriptor)
        self._socket.sendall(pickle.dumps((arguments, os.path.abspath(cwd), env, timeout)))
        with ThreadPoolExecutor(2) as threads, self._socket.makefile("rb") as replies:
            printed = threads.map(_read, (stdout, stderr))
            with suppress(BrokenPipeError), open(stdin, "w") as pipe:
                pipe.write(input)
            return subprocess.CompletedProcess(arguments, pickle.load(replies), *printed)

    def stop(self):
        self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
        self._process.wait()


def _read(descriptor):
    with open(descriptor) as pipe:
        return pipe.read()


def _import_commands():
    commands = import_module("judge.cli.commands")
    for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
        import_module(module.name)
    for name in _OTHER_IMPORTS:
        import_module(name)
    import_module("judge.engine.local_workers").available_cores = lambda: 1
    import_module("judge.files.cache").own_digest()
    gc.freeze()


def _serve():
    """Fork for each request. Return only in a fork, with its streams and its request."""
    with socket.socket(fileno=os.dup(0)) as tests, tests.makefile("rb") as requests:
        while streams := socket.recv_fds(tests, 1, 3)[1]:
            request = pickle.load(requests)
            if not (pid := os.fork()):
                return streams, *request
            for descriptor in streams:
                os.close(descriptor)
            tests.sendall(pickle.dumps(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])))
    sys.exit()


def _become_command(streams, arguments, cwd, env, timeout):
    for number, descriptor in enumerate(streams):
        os.dup2(descriptor, number)
        os.close(descriptor)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    signal.alarm(timeout)
    try:
        runpy.run_module("judge", run_name="__main__", alter_sys=True)
    except SystemExit as ending:
        # This is a usual exit, without the freeing of every object, which is slow in a fork.
        threading._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(ending.code or 0)


if __name__ == "__main__":
    _import_commands()
    _become_command(*_serve())
