"""A limit that the judge was started under is named, and no solution can use it to get a JE."""

import os
import re
import resource
import subprocess
import sys

import pytest

import judge
from tests.languages.judged import needs
from tests.workspaces import COMMAND, DOUBLE, environment

RIGHT = DOUBLE | {"solutions/double/a.py": "twice = lambda n: 2 * n"}
# Root is exempt from the limit on processes. This user has no others, and can use root's files.
AS_ANOTHER = [
    *("setpriv", "--reuid=61234", "--securebits=+no_setuid_fixup"),
    *("--inh-caps=+dac_override", "--ambient-caps=+dac_override"),
]
GREEDY = """
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
volatile char *volatile block;
__attribute__((optnone, optimize("O0"))) int deep(int n) { return n ? deep(n - 1) : 0; }
int main(void) {
    int what = getchar();
    if (what == 's') deep(1000000);
    if (what == 'f') printf("%*s", 9000000, "");
    if (what == 'd') *(block = malloc(1500 << 20)) = 1;
    if (what == 'x') abort();
    if (what == 'n') memset((char *)(block = malloc(9 << 20)), 1, 9 << 20), raise(SIGSEGV);
    puts("1");
}
"""


def run_under(workspace, limits, *arguments, before=()):
    code = (
        "import os, resource, sys\n"
        f"for kind, value in {limits}.items(): resource.setrlimit(kind, (value, value))\n"
        "os.execv(sys.argv[1], sys.argv[1:])"
    )
    done = subprocess.run(
        [*before, sys.executable, "-c", code, *COMMAND, "run", *arguments],
        cwd=workspace.root,
        env=environment(),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert "Traceback" not in done.stderr
    assert "so a right solution could fail" in done.stderr
    return done.returncode, [(row["verdict"], row["message"]) for row in workspace.rows()]


def test_few_descriptors(workspace):
    code, results = run_under(workspace.write(RIGHT), {resource.RLIMIT_NOFILE: 12}, "-j2")
    assert (code, [verdict for verdict, _ in results]) == (3, ["JE"] * 3)
    assert all("open files are limited to 12 (ulimit -n)" in message for _, message in results)


@pytest.mark.parametrize("most", [1, 3])
def test_few_processes(workspace, most):
    before = [] if os.getuid() else AS_ANOTHER
    if before and subprocess.run(["sh", "-c", '"$@"', "sh", *before, "true"]).returncode:
        pytest.skip("root is exempt, and cannot become another user here")
    limits = {resource.RLIMIT_NPROC: most}
    code, results = run_under(workspace.write(RIGHT), limits, "-j1", before=before)
    assert (code, [verdict for verdict, _ in results]) == (3, ["JE"] * 3)
    assert all(f"limited to {most} (ulimit -u)" in message for _, message in results)
    assert list(judge.run(workspace.root, changed=True).results.verdict) == ["AC"] * 3


@needs("c")
def test_a_solution_that_meets_a_limit_of_the_judges_keeps_its_verdict(workspace):
    workspace.write(
        {
            "problems/p.yaml": "title: P",
            "testcases/p/g.yaml": str([{"input": it, "expected": "1"} for it in "sfdxno"]),
            "solutions/p/a.c": GREEDY,
        }
    )
    limits = {
        resource.RLIMIT_STACK: 8 << 20,
        resource.RLIMIT_FSIZE: 8 << 20,
        resource.RLIMIT_DATA: 1000 << 20,
    }
    code, results = run_under(workspace, limits)
    assert (code, [verdict for verdict, _ in results]) == (1, ["RE", "RE", "MLE", "RE", "RE", "AC"])
    causes = (re.search(r"started under: (.*?\))", message) for _, message in results[:4])
    assert [cause and cause[1] for cause in causes] == [
        "the stack is limited to 8MB (ulimit -s)",
        "a file's size is limited to 8MB (ulimit -f)",
        "allocated memory is limited to 1000MB (ulimit -d)",
        None,
    ]
    again = judge.run(workspace.root, changed=True).results
    assert list(again.verdict) == ["AC", "AC", "AC", "RE", "RE", "AC"]
    assert not again.cached.any()


ON_MACOS = """
import os, resource
os.uname = lambda: os.uname_result(("Darwin", "", "", "", "arm64"))
resource.setrlimit(resource.RLIMIT_STACK, (8176 << 10, 65520 << 10))
from judge.model.limits import Limits
from judge.sandbox.program import Execution, Program, Stop
from judge.sandbox.resource_limits import limit_met, low_limits
overflow = Execution(-11, Stop.NONE, 0.1, 0.1, 9 << 20, 0, b"", b"", b"")
print(low_limits()[-1], limit_met(overflow, "", Program(("a",)), Limits()), sep="\\n")
"""


def test_on_macos_the_stack_is_the_soft_limit():
    printed = subprocess.check_output([sys.executable, "-c", ON_MACOS], text=True)
    assert printed.splitlines() == ["the stack is limited to 8MB (ulimit -s)"] * 2
