"""Run a test's commands as an ordinary user: `nobody` under root, and else the present user.

The interpreter, the checkout or the test's files may lie below a folder that only root can enter.
So the command gets a mount namespace of its own, in which such a folder is replaced by one that
holds just those. Their paths stay the same, and no permission is changed outside the test's folder.
"""

import ctypes
import os
import stat
import subprocess
import sys
from pathlib import Path

NOBODY = 65534
IS_ROOT = os.geteuid() == 0
_CLONE_NEWNS, _MS_BIND, _MS_REC, _MS_PRIVATE = 0x20000, 0x1000, 0x4000, 0x40000
_NO_NAMESPACE = 77


def as_ordinary_user(folder):
    """Give a folder and its files to the user, and return the words that go before a command."""
    words = ["env", f"JUDGE_CACHE={folder / 'cache'}"]
    if not IS_ROOT:
        return words
    for path in (folder, *folder.rglob("*")):
        os.chown(path, NOBODY, NOBODY, follow_symlinks=False)
    words += [sys.executable, "-P", __file__, str(folder)]
    if subprocess.run([*words, "true"], cwd=folder).returncode == _NO_NAMESPACE:
        import pytest  # Not at the top, since this file also starts each command.

        pytest.skip("root may not mount here, which takes CAP_SYS_ADMIN")
    return words


def _call(name, *arguments):
    """Call the C library. `os` has no `mount`, and no `unshare` before Python 3.12."""
    encoded = (
        ctypes.c_ulong(value) if isinstance(value, int) else os.fsencode(value)
        for value in arguments
    )
    if getattr(ctypes.CDLL(None, use_errno=True), name)(*encoded):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()), name)


def _closed_parent(folder):
    """Return the outermost folder above this one that other users cannot enter, if any."""
    parents = filter(Path.exists, reversed(folder.parents))
    return next((parent for parent in parents if not parent.stat().st_mode & stat.S_IXOTH), None)


def _make_reachable(folders):
    try:
        _call("unshare", _CLONE_NEWNS)
        _call("mount", "", "/", "", _MS_REC | _MS_PRIVATE, "")
    except PermissionError:
        sys.exit(_NO_NAMESPACE)
    # A descriptor still leads to its folder once a mount has covered the path.
    descriptors = {folder: os.open(folder, os.O_PATH) for folder in sorted(folders)}
    for folder, descriptor in descriptors.items():
        if closed := _closed_parent(folder):
            _call("mount", "tmpfs", closed, "tmpfs", 0, "mode=755")
        if not folder.exists():
            folder.mkdir(parents=True)
            _call("mount", f"/proc/self/fd/{descriptor}", folder, "", _MS_BIND | _MS_REC, "")


def _run_as_nobody(own_folder, *command):
    needed = (own_folder, sys.prefix, sys.base_prefix, Path(__file__).parents[1] / "judge")
    folders, start = {Path(folder).resolve() for folder in needed}, os.getcwd()
    os.umask(0o022)
    if any(map(_closed_parent, folders)):
        _make_reachable(folders)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)
    os.chdir(start)
    os.execvp(command[0], command)


if __name__ == "__main__":
    _run_as_nobody(*sys.argv[1:])
