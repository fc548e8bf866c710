"""The filters of both architectures, run on a BPF interpreter since a machine has only one."""

import errno
import re
import shutil
import struct
import subprocess

import pytest

from judge.sandbox import seccomp, syscalls

TABLE = {
    name: row for calls in vars(syscalls).values() if isinstance(calls, dict)
    for name, row in calls.items() if isinstance(row, tuple)
}  # fmt: skip
HEADERS = {"x86_64": "asm/unistd_64.h", "aarch64": "asm-generic/unistd.h"}
SOCKET, PTRACE = (41, 198), (101, 117)
SYMLINKAT, LINKAT, MKNODAT = (266, 36), (265, 37), (259, 33)
OWN_PID = 1234


def run(built, architecture, number, arguments):
    code, pid_word = built
    words = bytearray(code)
    if pid_word:
        struct.pack_into("<I", words, 4 * pid_word, OWN_PID)
    steps = list(struct.iter_unpack("<HBBI", words))
    data = struct.pack("<IIQ6Q", number, architecture, 0, *arguments, *[0] * (6 - len(arguments)))
    place = value = 0
    while True:
        operation, if_true, if_false, operand = steps[place]
        place += 1
        if operation == 0x06:
            outcomes = {0x7FFF0000: "allowed", 0x50000: "ignored"}
            return outcomes.get(operand) or errno.errorcode[operand & 0xFFFF]
        if operation == 0x20:
            (value,) = struct.unpack_from("<I", data, operand)
        elif operation == 0x54:
            value &= operand
        else:
            holds = {0x15: value == operand, 0x35: value >= operand, 0x45: value & operand}
            place += if_true if holds[operation] else if_false


@pytest.mark.parametrize("machine", seccomp.ARCHITECTURES)
@pytest.mark.parametrize(
    ("row", "arguments", "outcome"),
    [
        (TABLE["read"], [], "allowed"),
        (TABLE["openat"], [0, 0, 0o1101], "allowed"),
        (TABLE["openat"], [0, 0, 0o1000], "EPERM"),
        (TABLE["clone"], [0x3D0F00], "allowed"),
        (TABLE["clone"], [17], "EPERM"),
        (TABLE["tgkill"], [OWN_PID, 5, 6], "allowed"),
        (TABLE["tgkill"], [OWN_PID + 1, 5, 6], "EPERM"),
        (TABLE["kill"], [2**64 - 1, 0], "EPERM"),
        (TABLE["execve"], [], "EPERM"),
        (TABLE["unlinkat"], [], "EPERM"),
        (TABLE["fchmodat"], [], "EPERM"),
        (TABLE["flock"], [], "EPERM"),
        (TABLE["fcntl"], [0, 6], "EPERM"),
        (TABLE["ioctl"], [0, 0x5412], "EPERM"),
        (TABLE["prctl"], [50, 16], "allowed"),
        (TABLE["prctl"], [51], "allowed"),
        (TABLE["prctl"], [4, 1], "EPERM"),
        (SOCKET, [], "EPERM"),
        (PTRACE, [], "EPERM"),
        ((435, 435), [], "ENOSYS"),
        ((2**30 + 41, 2**30 + 41), [], "ENOSYS"),
    ],
)
def test_what_a_python_solution_gets(machine, row, arguments, outcome):
    column, architecture = seccomp.ARCHITECTURES[machine]
    needs = seccomp.Needs(executes=False, spawns=False, writes=False)
    filters = [seccomp.launcher_filter(machine, needs, True), seccomp.child_filter(machine, needs)]
    outcomes = {run(each, architecture, row[column], arguments) for each in filters}
    assert (outcomes - {"allowed"} or outcomes) == {outcome}
    assert run(filters[0], 0x40000003, row[column], arguments) == "EPERM"  # As a 32-bit call.


@pytest.mark.parametrize("machine", seccomp.ARCHITECTURES)
@pytest.mark.parametrize(
    ("row", "arguments", "outcome"),
    [
        (TABLE["unlinkat"], [], "allowed"),
        (TABLE["fcntl"], [0, 6], "allowed"),
        (TABLE["fcntl"], [0, 8], "EPERM"),
        (TABLE["fchmodat"], [], "ignored"),
        (TABLE["utimensat"], [], "ignored"),
        (TABLE["fallocate"], [], errno.errorcode[errno.EOPNOTSUPP]),
        *((row, [], "EPERM") for row in (SYMLINKAT, LINKAT, MKNODAT, SOCKET)),
    ],
)
def test_what_a_program_with_a_folder_gets(machine, row, arguments, outcome):
    column, architecture = seccomp.ARCHITECTURES[machine]
    built = seccomp.launcher_filter(machine, seccomp.Needs(True, False, writes=True), True)
    assert run(built, architecture, row[column], arguments) == outcome


@pytest.mark.skipif(not shutil.which("gcc"), reason="the kernel's headers are read through gcc")
@pytest.mark.parametrize("machine", HEADERS)
def test_numbers_are_those_of_the_kernels_headers(machine):
    wanted = ["RENAMEAT", "NEW_STAT", "SET_GET_RLIMIT"]
    read = subprocess.run(
        ["gcc", "-E", "-dM", "-x", "c", "-", *(f"-D__ARCH_WANT_{name}" for name in wanted)],
        input=f"#include <{HEADERS[machine]}>",
        capture_output=True,
        text=True,
    )
    if read.returncode:
        pytest.skip("this machine does not have that header")
    macros = dict(re.findall(r"#define (\w+) (\w+)", read.stdout))
    found = {name: macros.get(f"__NR_{name}") for name in TABLE}
    numbers = {name: text and int(macros.get(text, text)) for name, text in found.items()}
    column = seccomp.ARCHITECTURES[machine][0]
    assert numbers == {name: row[column] for name, row in TABLE.items()}


@pytest.mark.parametrize(("spawns", "outcome"), [(False, "EPERM"), (True, "allowed")])
def test_the_fork_of_musl_is_for_the_launcher_and_for_compilers(spawns, outcome):
    needs, call = seccomp.Needs(True, spawns, spawns), (0xC000003E, TABLE["fork"][0], [])
    assert run(seccomp.launcher_filter("x86_64", needs, True), *call) == "allowed"
    assert run(seccomp.child_filter("x86_64", needs), *call) == outcome
