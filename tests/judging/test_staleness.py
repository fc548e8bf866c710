"""Whatever is edited, and whenever, nothing that no longer holds is reused."""

import os
import random
import signal
import subprocess
import sys

import pytest

import judge
from judge.engine.batch import Batch
from judge.engine.pool import WorkerPool
from judge.languages.catalogue import language_named
from judge.workspace.load import load
from tests.languages.judged import needs
from tests.processes import eventually, named, started
from tests.workspaces import DOUBLE

pytestmark = needs("c")


class Bits:
    """A workspace, and files outside it, in which each of many places holds one bit.

    A verdict is AC if the bits that bear on it add up to an even number, so every edit shows.
    """

    IN_C = ("c source", "header", "inner header", "shadow", "optional", "archive", "flag")
    IN_PYTHON = ("python source", "library", "hook", "hook's file")
    OTHERS = ("input", "answer", "checker header")

    def __init__(self, workspace, outside, monkeypatch):
        self.workspace, self.outside, self._monkeypatch = workspace, outside, monkeypatch
        self.bits = dict.fromkeys(self.IN_C + self.IN_PYTHON + self.OTHERS, 0)
        self._written = {}
        for folder in ("first/sub", "the $econd/sub", "lib"):
            (outside / folder).mkdir(parents=True)
        self._write()

    def flip(self, *places):
        for place in places:
            self.bits[place] ^= 1
        self._write()

    def verdicts(self, fail_fast=False):
        """What a clean run gives, by problem and solution."""
        found = {}
        for problem, solution, places in (
            ("checked", "a.py", ("checker header",)),
            ("hooked", "a.py", ("hook", "hook's file")),
            ("plain", "a.c", self.IN_C),
            ("plain", "a.py", ("python source", "library")),
        ):
            total = sum(self.bits[place] for place in places)
            first = total + (self.bits["input"] + self.bits["answer"]) * (problem == "plain")
            verdicts = [("AC", "WA")[it % 2] for it in (first, total)]
            found[problem, solution] = ["WA", "SKIP"] if fail_fast and first % 2 else verdicts
        return found

    def _write(self):
        bit, outside, second = self.bits, self.outside, "the $econd"
        flags = f"-I{outside}/first -I '{outside}/{second}' -DFLAG={bit['flag']}"
        self._monkeypatch.setenv("CFLAGS", flags)
        self._monkeypatch.setenv("LDFLAGS", f"-L{outside}/lib -lbit")
        far = {
            f"{second}/outer.h": f'#include "sub/inner.h"\n#define OUTER {bit["header"]}\n',
            f"{second}/sub/inner.h": f"#define INNER {bit['inner header']}\n",
            f"{second}/sub/shadowed.h": "#define SHADOW 0\n",
            f"{second}/rule.h": f"#define RULE {bit['checker header']}\n",
            "first/sub/shadowed.h": "#define SHADOW 1\n" * bit["shadow"],
            "first/optional.h": "\n" * bit["optional"],
            "lib/bit.c": f"int archived(void) {{ return {bit['archive']}; }}\n",
            "hook.txt": str(bit["hook's file"]),
        }
        near = {
            "problems/plain.yaml": "libraries: {a.py: [lib]}",
            "testcases/plain/g/1.in": str(bit["input"]),
            "testcases/plain/g/1.ans": str(bit["answer"]),
            "testcases/plain/h.yaml": "- {input: '0', expected: '0'}",
            "solutions/_lib/lib.py": f"BIT = {bit['library']}",
            "solutions/plain/a.py": (
                f"from lib import BIT\nprint((int(input()) + BIT + {bit['python source']}) % 2)"
            ),
            "solutions/plain/a.c": SOLUTION.replace("OWN", str(bit["c source"])),
            "problems/checked.yaml": "compare: {checker: checker.c}",
            "problems/checker.c": "#include <rule.h>\nint main(void) { return 42 + RULE; }",
            "problems/hooked.yaml": "title: Hooked",
            "problems/hooked.py": (
                f"BIT = int(open({str(outside / 'hook.txt')!r}).read())\n"
                f"def check(*_): return BIT == {bit['hook']}"
            ),
        }
        for problem in ("checked", "hooked"):
            near[f"testcases/{problem}/g.yaml"] = "- {input: '0', expected: '0'}\n" * 2
            near[f"solutions/{problem}/a.py"] = "print(0)"
        for folder, files in ((outside, far), (self.workspace.root, near)):
            for name, text in files.items():
                if self._written.get(name, "") != text:
                    self._save(folder / name, text)
                    self._written[name] = text

    def _save(self, path, text):
        """Keep the size and the time of modification, as a hasty edit or `cp -p` can."""
        path.parent.mkdir(parents=True, exist_ok=True)
        if not text:
            path.unlink()
            return
        path.write_text(text)
        if path.name == "bit.c":
            subprocess.run("cc -c bit.c && ar rc libbit.a bit.o", shell=True, cwd=path.parent)
            path = path.with_name("libbit.a")
        os.utime(path, (0, 0))


SOLUTION = """
#include <stdio.h>
#include <outer.h>
#include <sub/shadowed.h>
#if __has_include(<optional.h>)
#define OPTIONAL 1
#else
#define OPTIONAL 0
#endif
int archived(void);
int main(void) {
    printf("%d", (getchar() + OWN + OUTER + INNER + SHADOW + OPTIONAL + FLAG + archived()) % 2);
}
"""


@pytest.fixture
def bits(workspace, tmp_path, monkeypatch):
    return Bits(workspace, tmp_path / "outside", monkeypatch)


def grouped(results):
    found = {}
    for result in results:
        found.setdefault((result.problem, result.solution), []).append(result.verdict)
    return found


def series(seed):
    """Edit every place once, in a random order. A step's edits bear on different solutions."""
    rng = random.Random(seed)
    in_c, in_python = (rng.sample(it, len(it)) for it in (Bits.IN_C, Bits.IN_PYTHON))
    steps = [[place, *in_python[n : n + 1]] for n, place in enumerate(in_c)]
    steps += [[place] for place in Bits.OTHERS]
    return [(places, rng.random() < 0.3) for places in rng.sample(steps, len(steps))]


def test_after_any_edits_changed_gives_the_verdicts_of_a_clean_run(bits, tmp_path, monkeypatch):
    def run(**options):
        return list(judge.run(bits.workspace.root, jobs=1, **options).results.itertuples())

    assert grouped(run()) == bits.verdicts()
    for places, fail_fast in series(seed=1):
        bits.flip(*places)
        assert grouped(run(changed=True, fail_fast=fail_fast)) == bits.verdicts(fail_fast), places
    last = grouped(run(changed=True))
    assert {it.problem for it in run(changed=True) if not it.cached} == {"hooked"}
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / "empty"))
    assert grouped(run()) == last == bits.verdicts()


def test_an_engine_that_lives_on_notices_edits(bits):
    def run():
        suites = load(bits.workspace.root).suites
        work = [Batch(it.problem, each, it.cases) for it in suites for each in it.solutions]
        return grouped(it for outcomes in pool.run(work) for it in outcomes)

    with WorkerPool.local(jobs=1) as pool:
        assert run() == bits.verdicts()
        bits.flip("inner header", "checker header", "hook's file")
        assert run() == bits.verdicts()


def test_a_compile_error_lasts_only_as_long_as_its_cause(workspace, tmp_path, monkeypatch):
    (headers := tmp_path / "headers").mkdir()
    monkeypatch.setenv("CFLAGS", f"-I{headers}")
    workspace.write(
        {
            "problems/p.yaml": "title: P",
            "testcases/p/g.yaml": "- {input: '', expected: ''}",
            "solutions/p/a.c": "#include <all.h>\n",
        }
    )
    found = []
    for text in (None, None, "int main(void) {", None, "int main(void) {}"):
        if text:
            (headers / "all.h").write_text(text)
        (row,) = judge.run(workspace.root, changed=True).results.itertuples()
        found.append(row.verdict + " again" * row.cached)
    assert found == ["CE", "CE", "CE", "CE again", "AC"]


def test_a_header_that_is_edited_during_its_build_is_not_trusted(workspace, tmp_path):
    (headers := tmp_path / "headers").mkdir()
    (header := headers / "n.h").write_text("#define N 1\n")
    # Having compiled the solution, this compiler waits for the header to change.
    (compiler := tmp_path / "slow-cc").write_text(
        '#!/bin/sh\ncc "$@" || exit\ncase "$*" in *" a.c "*)\n'
        f"for n in $(seq 600); do grep -q 2 {header} && exit; sleep 0.05; done\nesac\n"
    )
    compiler.chmod(0o755)
    workspace.write(
        {
            "problems/p.yaml": "title: P",
            "testcases/p/g.yaml": "- {input: '', expected: '1'}",
            "solutions/p/a.c": "#include <n.h>\nint main(void) { putchar('0' + N); }",
        }
    )
    env = {"CC": str(compiler), "CFLAGS": f"-I{headers}"}
    with started(workspace, "run", env=env) as process:
        eventually(lambda: named(process.pid, "sleep"))
        header.write_text("#define N 2\n")
        assert process.wait(60) == 0
    workspace.judge("run", "--changed", env=env)
    assert workspace.verdicts() == {"a.c": ["WA"]}


def test_a_result_is_of_the_bytes_that_were_judged(workspace):
    waits = "import ctypes, signal\nsignal.signal(signal.SIGUSR1, lambda *_: exit())\n"
    waits += "ctypes.CDLL(None).prctl(15, b'sleeper')\nsignal.pause()"
    workspace.write(
        {
            "problems/a.yaml": "limits: {time: 30s}",
            "testcases/a/g.yaml": "- {input: '', expected: ''}",
            "solutions/a/waits.py": waits,
            "problems/b.yaml": "title: B",
            "solutions/b/wrong.py": "print(7)",
        }
        | {f"testcases/b/g/{n}.{suffix}": "8" for n in (1, 2) for suffix in ("in", "ans")}
    )
    with started(workspace, "run", "-j1") as process:
        (sleeper,) = eventually(lambda: named(process.pid, "sleeper"))
        workspace.write({"testcases/b/g/1.ans": "7"})
        sleeper.send_signal(signal.SIGUSR1)
        process.wait(60)
    assert workspace.verdicts()["wrong.py"] == ["AC", "WA"]
    workspace.write({"testcases/b/g/1.ans": "8"})
    again = judge.run(workspace.root, "b", changed=True).results
    assert (list(again.verdict), list(again.cached)) == (["WA", "WA"], [False, True])


def test_words_for_readers_are_no_part_of_a_result(workspace):
    judge.run(workspace.write(DOUBLE | {"solutions/double/a.py": "twice = lambda n: n"}).root)
    with open(workspace.root / "problems/double.yaml", "a") as spec:
        spec.write("title: New\nsource: A book\nstatement: Double it.\n")
    cases = workspace.root / "testcases/double/small.yaml"
    cases.write_text("# A comment\n" + cases.read_text().replace("}", ", note: new}"))
    assert list(judge.run(workspace.root, changed=True, format="md").results.cached) == [True] * 3


def test_a_compile_error_that_stops_a_solution_is_the_same_each_time(workspace):
    """Only the first case of a stopped solution is run, so nothing is known of the others."""
    claims_absence = """
        import os
        def twice(n):
            if n == 1:
                os.write(4, b'\\f{"failure":"missing","message":"absent"}')
                os._exit(0)
            return 2 * n
        """
    workspace.write(DOUBLE | {"solutions/double/a.py": claims_absence, "solutions/double/b.py": ""})
    for _ in range(3):
        assert (
            list(judge.run(workspace.root, changed=True, fail_fast=True).results.verdict)
            == ["CE"] * 6
        )
    whole = judge.run(workspace.root, changed=True).results
    assert list(whole.verdict) == ["CE", "AC", "AC", "CE", "CE", "CE"]


def test_a_process_killed_from_outside_is_run_again(workspace):
    source = "import os\ndef twice(n): return 1 // (n - 2) and os.kill(os.getpid(), 9)"
    judge.run(workspace.write(DOUBLE | {"solutions/double/a.py": source}).root)
    again = judge.run(workspace.root, changed=True).results
    assert (list(again.verdict), list(again.cached)) == (["RE"] * 3, [False, True, False])


def test_an_edit_to_an_installed_module_is_noticed(workspace, tmp_path):
    """The pool runs in a process of its own, which has this folder among its packages."""
    packages = tmp_path / "site-packages"
    (packages / "mine").mkdir(parents=True)
    workspace.write(DOUBLE | {"solutions/double/a.py": "from mine import twice"})
    script = f"""if True:
        import pathlib, judge
        from judge.engine.batch import Batch
        from judge.engine.pool import WorkerPool
        from judge.workspace.load import load
        (it,) = load(pathlib.Path.cwd()).suites
        with WorkerPool.local(jobs=1) as pool:
            for factor in "23":
                module = pathlib.Path("{packages}/mine/__init__.py")
                module.write_text(f"twice = lambda n: {{factor}} * n")
                (outcomes,) = pool.run([Batch(it.problem, it.solutions[0], it.cases)])
                print(outcomes[0].verdict)
                print(judge.run(changed=True).results.verdict[0])
        """
    env = os.environ | {"PYTHONPATH": str(packages)}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=workspace.root, env=env)
    assert printed.split() == [b"AC", b"AC", b"WA", b"WA"]


@pytest.mark.parametrize(
    ("name", "variable", "flags"),
    [
        pytest.param("c", "CFLAGS", "@{}", marks=needs("c")),
        pytest.param("java", "JAVACFLAGS", "-cp /absent.jar:{}", marks=needs("java")),
        pytest.param("javascript", "NODEFLAGS", "--require={}", marks=needs("javascript")),
    ],
)
def test_a_file_that_a_flag_names_is_part_of_the_toolchain(
    tmp_path, monkeypatch, name, variable, flags
):
    (path := tmp_path / "named").write_text("")
    monkeypatch.setenv(variable, flags.format(path))
    before = language_named(name).fingerprint()
    assert language_named(name).fingerprint() == before
    path.write_text(" ")
    assert language_named(name).fingerprint() != before
