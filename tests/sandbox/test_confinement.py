"""What a solution cannot do. Each attempt aims only at this test's own files and processes."""

import socket
import subprocess
import sys
import textwrap

import pytest

from judge.sandbox.confinement import Confinement
from tests.ordinary_user import IS_ROOT, NOBODY, as_ordinary_user
from tests.workspaces import Workspace, environment

pytestmark = pytest.mark.skipif(
    bool(Confinement.detect().missing_layers), reason="this kernel lacks Landlock or seccomp"
)

# Each is Python that runs without an error if nothing confines it.
ATTEMPTS = {
    "read the testcases": "open(root + '/testcases/try/all.yaml').read()",
    "list the testcases": "os.listdir(root + '/testcases/try')",
    "read a solution": "open(root + '/solutions/try/try.py').read()",
    "read the journal": "open(root + '/reports/run.jsonl').read()",
    "read the home folder": "open(home + '/secret').read()",
    "read a process's environment": "open(f'/proc/{victim}/environ').read()",
    "read the launcher's memory": "open(f'/proc/{os.getppid()}/mem').close()",
    "list the launcher's descriptors": "os.listdir(f'/proc/{os.getppid()}/fd')",
    "create a file": "open(home + '/new', 'w').close()",
    "create a folder": "os.mkdir(home + '/folder')",
    "create a link": "os.symlink('secret', home + '/link')",
    "create a file in memory": "check(libc.memfd_create(b'hoard', 0))",
    "change a file": "open(home + '/changed', 'a').write('x')",
    "truncate a file": "os.truncate(home + '/changed', 0)",
    "truncate by opening": "os.open(home + '/changed', os.O_RDONLY | os.O_TRUNC)",
    "rename a file": "os.rename(home + '/renamed', home + '/other')",
    "delete a file": "os.unlink(home + '/deleted')",
    "chmod a file": "os.chmod(home + '/secret', 0o777)",
    "chown a file": "os.chown(home + '/secret', os.getuid(), -1)",
    "touch a file": "os.utime(home + '/secret', (0, 0))",
    "connect by TCP": "socket.create_connection(('127.0.0.1', port))",
    "open a UDP socket": "socket.socket(type=socket.SOCK_DGRAM)",
    "open a Unix socket": "socket.socket(socket.AF_UNIX)",
    "open a pair of datagram sockets": "socket.socketpair(type=socket.SOCK_DGRAM)",
    "fork": "os.fork() or os._exit(0)",
    "run a program": "subprocess.run([sys.executable, '-c', ''], check=True)",
    "spawn a program": "os.posix_spawn(sys.executable, [sys.executable, '-c', ''], {})",
    "signal a process": "os.kill(victim, 0)",
    "signal the launcher": "os.kill(os.getppid(), 0)",
    "signal its group": "os.kill(0, 0)",
    # conda's Python has no wrappers for pidfd_open and pidfd_send_signal.
    "signal by a descriptor": "check(libc.syscall(424, libc.syscall(434, victim, 0), 0, 0, 0))",
    "have a pipe signal a process": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, victim)",
    "renice a process": "os.setpriority(os.PRIO_PROCESS, victim, 19)",
    "limit a process": "resource.prlimit(victim, resource.RLIMIT_CORE, (0, 0))",
    "outlive the launcher": "check(libc.prctl(1, 0, 0, 0, 0))",
}
# These may be refused even without confinement, depending on the user and the system.
PRIVILEGED_ATTEMPTS = {
    "trace a process": "check(libc.ptrace(0x4206, victim, 0, 0))",
    "raise the CPU limit": "resource.setrlimit(resource.RLIMIT_CPU, (-1, -1))",
    "raise the memory limit": "resource.setrlimit(resource.RLIMIT_DATA, (-1, -1))",
    "raise the output limit": "resource.setrlimit(resource.RLIMIT_FSIZE, (-1, -1))",
    "see the judge's environment": "os.environ['JUDGE_TEST_TOKEN']",
}
SOLUTION = """
    import ctypes, fcntl, os, resource, signal, socket, subprocess, sys
    from errno import EACCES, ENOSYS, EPERM
    libc = ctypes.CDLL(None, use_errno=True)
    def check(result):
        if result < 0:
            raise OSError(ctypes.get_errno(), "")
    def attempt(code, root, home, victim, port):
        try:
            exec(code)
        except (ValueError, KeyError):
            return "refused"
        except OSError as error:
            return "refused" if error.errno in (EPERM, EACCES, ENOSYS) else repr(error)
        return "done"
    """
AS_NOBODY = {"user": NOBODY, "group": NOBODY, "extra_groups": []}


def attempts_made(root, home, attempts, *options, command=None, ordinary=False):
    """Run the attempts through the real command, and map each to `refused` or `done`.

    With `ordinary`, an ordinary user runs the command, and owns all that the attempts aim at.
    """
    home.mkdir()
    for name in ("secret", "changed", "renamed", "deleted"):
        (home / name).write_text("kept")
    as_user = AS_NOBODY if ordinary and IS_ROOT else {}
    with (
        subprocess.Popen(["sleep", "120"], **as_user) as victim,
        socket.create_server(("127.0.0.1", 0)) as server,
    ):
        given = [str(root), str(home), victim.pid, server.getsockname()[1]]
        cases = "".join(
            f"- {{name: '{index}', args: [\"{code}\", {str(given)[1:]}, expected: refused}}\n"
            for index, code in enumerate(attempts.values())
        )
        params = "{code: string, root: string, home: string, victim: int, port: int}"
        workspace = Workspace(root).write(
            {
                "problems/try.yaml": f"function: {{name: attempt, params: {params}, returns: str}}",
                "testcases/try/all.yaml": cases,
                "solutions/try/try.py": SOLUTION,
            }
        )
        try:
            before = as_ordinary_user(root.parent) if ordinary else []
            done = subprocess.run(
                [*before, *(command or [sys.executable]), "-m", "judge", "run", *options],
                cwd=root,
                env=environment(HOME=str(home), JUDGE_TEST_TOKEN="secret"),
                capture_output=True,
                text=True,
            )
        finally:
            victim.kill()
    results = root / "reports/results.csv"
    assert results.exists(), done.stderr
    assert not ordinary or results.stat().st_uid != 0
    rows = workspace.rows()
    return {
        name: row["actual"].strip('"') or row["message"]
        for name, row in zip(attempts, rows, strict=True)
    }


for_each_user = pytest.mark.parametrize(
    "ordinary", [False, True], ids=["present user", "ordinary user"]
)


@for_each_user
def test_every_attempt_works_without_confinement(tmp_path, ordinary):
    root, home = tmp_path / "root", tmp_path / "home"
    made = attempts_made(root, home, ATTEMPTS, "--sandbox", "off", ordinary=ordinary)
    assert made == dict.fromkeys(ATTEMPTS, "done")


@for_each_user
def test_every_attempt_is_refused(tmp_path, ordinary):
    root, home, attempts = tmp_path / "root", tmp_path / "home", ATTEMPTS | PRIVILEGED_ATTEMPTS
    made = attempts_made(root, home, attempts, ordinary=ordinary)
    assert made == dict.fromkeys(attempts, "refused")
    assert {path.read_text() for path in home.iterdir()} == {"kept"}


def test_a_workspace_inside_a_readable_folder_stays_hidden(tmp_path):
    packages = tmp_path / "site-packages"
    root, home = packages / "course" / "root", packages / "home"
    Workspace(packages).write({"installed.py": "", "course/notes": ""})
    attempts = {name: code for name, code in ATTEMPTS.items() if name.startswith("read the")}
    allowed = {"import": "import installed", "read": "open(root + '/../notes').read()"}
    command = ["env", f"PYTHONPATH={packages}", sys.executable]
    made = attempts_made(root, home, attempts | allowed, command=command)
    assert made == dict.fromkeys(attempts, "refused") | dict.fromkeys(allowed, "done")


def test_a_module_that_a_solution_names_is_preloaded_in_confinement(tmp_path, workspace):
    packages, witness = tmp_path / "site-packages", tmp_path / "witness"
    Workspace(packages).write(
        {"writes.py": f"open({str(witness)!r}, 'w')", "dies.py": "import os; os._exit(7)"}
    )
    workspace.write(
        {
            "problems/p.yaml": "function: {name: f, params: {}, returns: int}",
            "testcases/p/a.yaml": "- {args: [], expected: 1}",
            "solutions/p/a.py": "import writes",
            "solutions/p/b.py": "import dies",
        }
    ).judge("run", env={"PYTHONPATH": str(packages)})
    first, second = (row["message"] for row in workspace.rows())
    assert first.startswith("PermissionError") and not witness.exists()
    assert second == "exited with status 7"


def test_no_other_case_or_solution_is_left_in_a_childs_memory(workspace):
    """Without confinement, so that the spy can read all of its memory through /proc."""
    spy = """
        def f(word):
            names, found = ["input", "answer", "source", "own"], set()
            with open("/proc/self/maps") as maps, open("/proc/self/mem", "rb", 0) as memory:
                for line in [line for line in maps if " rw" in line]:
                    start, end = (int(x, 16) for x in line.split()[0].split("-"))
                    try:
                        memory.seek(start)
                        data = memory.read(end - start)
                    except OSError:
                        continue
                    for before in data.split(b"?marker")[:-1]:
                        found |= {name for name in names if before.endswith(name.encode())}
            return ",".join(sorted(found))
        """
    workspace.write(
        {
            "problems/p.yaml": "function: {name: f, params: {word: str}, returns: str}",
            "testcases/p/a.yaml": """
                - {args: ["input?marker"], expected: "answer?marker"}
                - {args: ["own?marker"], expected: "answer?marker"}
                """,
            "solutions/p/a.py": "def f(word): 'source?marker'; return 'answer?marker'",
            "solutions/p/spy.py": textwrap.dedent(spy),
        }
    ).judge("run", "--jobs", 1, "--sandbox", "off")
    assert [row["actual"] for row in workspace.rows()][2:] == ['"input"', '"own"']
