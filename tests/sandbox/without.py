"""Run a command on a kernel that seems to lack some features: `without.py NAME,... COMMAND...`."""

import ctypes
import errno
import os
import struct
import sys

PRCTL, MEMFD, SENDFILE = {"x86_64": (157, 319, 40), "aarch64": (167, 279, 71)}[os.uname().machine]
CALLS = {"landlock": 444, "pidfd": 434, "memfd": MEMFD, "sendfile": SENDFILE}
LOAD, IF_EQUAL, RETURN = 0x20, 0x15, 0x06
ALLOW, FAIL = 0x7FFF0000, 0x50000

names = sys.argv[1].split(",")
code = [(LOAD, 0, 0, 0)]
for name in set(names) & set(CALLS):
    code += [(IF_EQUAL, 0, 1, CALLS[name]), (RETURN, 0, 0, FAIL | errno.ENOSYS)]
if "seccomp" in names:
    code += [(IF_EQUAL, 0, 3, PRCTL), (LOAD, 0, 0, 16), (IF_EQUAL, 0, 1, 22)]
    code += [(RETURN, 0, 0, FAIL | errno.EINVAL)]
code += [(RETURN, 0, 0, ALLOW)]
steps = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in code))
libc = ctypes.CDLL(None)
assert libc.prctl(38, 1, 0, 0, 0) == 0
assert libc.prctl(22, 2, struct.pack("HP", len(code), ctypes.addressof(steps)), 0, 0) == 0
os.execv(sys.argv[2], sys.argv[2:])
