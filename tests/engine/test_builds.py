"""The build cache, the compiler's confinement, and toolchains that are missing or broken."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from judge.engine.build.attempts import BuildAttempts
from judge.engine.build.builder import Builder
from judge.engine.doctor.trials import try_languages
from judge.engine.pool import WorkerPool
from judge.languages.catalogue import NAMES, sample
from judge.languages.language import CompileError
from judge.model.limits import Limits
from judge.model.source import Source, SourceFile
from judge.sandbox.confinement import Confinement, confinement_for
from judge.sandbox.program import Job
from judge.sandbox.runner import Sandbox
from tests.languages.judged import judge_each, needs, problem

SEVEN = '#include <stdio.h>\nint main(void) { puts("7"); }\n'
CASE = ("", "7")
NO_OVERRIDES = dict.fromkeys(["CC", "CXX", "JAVA_HOME", "NODE"], "")
needs_landlock = pytest.mark.skipif(
    "landlock" not in Confinement.detect().layers, reason="this system has no Landlock"
)
pytestmark = needs("c")


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / "the caché"))
    return tmp_path / "the caché" / "builds"


def built(language, source):
    with Sandbox(confinement_for("auto", ())) as sandbox:
        return Builder(sandbox, BuildAttempts()).program(language, source, Limits())


def build(text, *companions):
    return built("c", Source(SourceFile("a.c", text.encode()), companions)).program


def output(program):
    with Sandbox(confinement_for("auto", ())) as sandbox:
        (execution,) = sandbox.run(program, Limits(), [Job()])
    return execution.stdout


def made(cache):
    return {path: path.stat().st_mtime_ns for path in cache.glob("*/manifest.json")}


def wrapper(folder, line):
    """A C compiler that runs a line of shell first."""
    path = folder / "wrapped-cc"
    path.write_text(f'#!/bin/sh\n{line}\nexec {shutil.which("cc")} "$@"\n')
    path.chmod(0o755)
    return str(path)


def test_second_run_compiles_nothing(tmp_path, cache):
    solutions = {"right.c": SEVEN, "broken.c": "int main(void) {"}
    first = judge_each(tmp_path / "workspace", solutions, None, CASE)
    entries, last_change = made(cache), cache.stat().st_mtime_ns
    second = judge_each(tmp_path / "workspace", solutions, None, CASE)
    assert len(entries) == 3  # One is the driver's.
    assert (made(cache), cache.stat().st_mtime_ns) == (entries, last_change)
    assert second["broken.c"] == first["broken.c"]
    assert (second["right.c"].verdict, second["broken.c"].verdict) == ("AC", "CE")


@pytest.mark.parametrize("name", [pytest.param(n, marks=needs(n)) for n in NAMES if n != "python"])
def test_every_languages_build_is_found_again(name):
    def build_time():
        manifest = built(name, sample(name)).folder.path / "manifest.json"
        return manifest, manifest.stat().st_mtime_ns

    assert build_time() == build_time()


def test_an_executable_that_its_source_spoiled_is_no_judge_error(tmp_path):
    source = 'const char x[] __attribute__((section(".interp"))) = "/absent";\nint main() {}'
    assert judge_each(tmp_path, {"a.c": source}, None, CASE)["a.c"].verdict == "RE"


def test_flags_and_companions_are_part_of_a_build(cache, monkeypatch):
    text = '#include <stdio.h>\nint more(void);\nint main(void) { printf("%d", N + more()); }'
    printed = []
    for flag, more in ((1, 10), (2, 10), (2, 20)):
        monkeypatch.setenv("CFLAGS", f"-DN={flag}")
        unit = SourceFile("lib/more.c", b"int more(void) { return %d; }" % more)
        printed.append(output(build(text, unit, SourceFile("other.c", SEVEN.encode()))))
    assert printed == [b"11", b"12", b"22"]


def test_threads_and_processes_share_a_cache(tmp_path, cache):
    with ThreadPoolExecutor() as threads:
        programs = [threads.submit(build, SEVEN) for _ in range(3)]
        runs = [
            threads.submit(judge_each, tmp_path / it, {"a.c": SEVEN}, None, CASE) for it in "xy"
        ]
    assert [output(program.result()) for program in programs] == [b"7\n"] * 3
    assert [run.result()["a.c"].verdict for run in runs] == ["AC"] * 2
    assert sorted(path.suffix for path in cache.iterdir()) == ["", "", ".read", ".read"]


def test_damaged_build_is_made_again(cache):
    damages = (
        lambda path: os.truncate(path, 100),
        lambda path: path.write_bytes(path.read_bytes().replace(b"7\0", b"8\0")),
        lambda path: path.chmod(0o644),
    )
    for damage in damages:
        damage(Path(build(SEVEN).command[0]))
        assert output(build(SEVEN)) == b"7\n"


def test_only_the_judges_own_old_folders_are_pruned(cache):
    long_ago = time.time() - 40 * 24 * 3600
    names = {"a" * 40: False, "scratch-abcd1234": False, "notes": True, "b" * 40: True}
    for name in names:
        (cache / name).mkdir(parents=True)
        os.utime(cache / name, None if name == "b" * 40 else (long_ago, long_ago))
    build(SEVEN)
    assert {name: (cache / name).exists() for name in names} == names


def test_unwritable_cache_gives_way_to_a_private_temporary_one(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    spare = tmp_path / f"judge-builds-{os.getuid()}"
    assert build(SEVEN).command[0].startswith(f"{spare}/")
    spare.chmod(0o777)
    with pytest.raises(OSError, match="set JUDGE_CACHE"):
        build(SEVEN)


@needs_landlock
def test_compiler_cannot_read_answers_or_other_builds(tmp_path, cache):
    other = build(SEVEN).command[0]
    answers = tmp_path / "workspace/testcases/only/all.yaml"
    solutions = {
        "include.c": f'#include "{answers}"\n',
        "other.c": f'__asm__(".incbin \\"{other}\\"");\n{SEVEN}',
    }
    flags = {"CFLAGS": f"-I{tmp_path}"}  # This lets it read all else that is there.
    (tmp_path / "seven.h").write_text(SEVEN)
    solutions["allowed.c"] = "#include <seven.h>\n"
    found = judge_each(tmp_path / "workspace", solutions, None, CASE, flags)
    verdicts = {name: result.verdict for name, result in found.items()}
    assert verdicts == {"allowed.c": "AC", "include.c": "CE", "other.c": "CE"}
    assert "Permission denied" in found["include.c"].message


@needs_landlock
def test_solution_cannot_read_other_builds(tmp_path, cache):
    other = build(SEVEN).command[0]
    program = build(f'#include <stdio.h>\nint main() {{ printf("%d", !fopen("{other}", "r")); }}')
    assert output(replace(program, readable=(*program.readable, str(tmp_path)))) == b"1"


def test_compiler_is_limited(cache):
    with pytest.raises(CompileError, match="the compiler wrote more than 256MB"):
        build(f'__asm__(".data; .skip 300000000, 1");\n{SEVEN}')


def test_missing_header_is_not_remembered(tmp_path, cache, monkeypatch):
    (headers := tmp_path / "headers").mkdir()
    monkeypatch.setenv("CFLAGS", f"-I {headers}")
    text = {"a.c": "#include <seven.h>\n"}
    assert judge_each(tmp_path / "workspace", text, None, CASE)["a.c"].verdict == "CE"
    (headers / "seven.h").write_text(SEVEN)
    assert judge_each(tmp_path / "workspace", text, None, CASE)["a.c"].verdict == "AC"


def test_program_is_linked_dynamically_where_it_must_be(tmp_path, cache, monkeypatch):
    monkeypatch.setenv("CC", wrapper(tmp_path, 'case "$*" in *-static*) exit 1;; esac'))
    assert output(build(SEVEN)) == b"7\n"


@pytest.mark.parametrize(
    "line", ["exit 1", 'case "$*" in *-lm*) echo no linker >&2; exit 1;; esac']
)
def test_broken_toolchain_is_a_judge_error(tmp_path, workspace, cache, line):
    workspace.write(problem("only", {"one": CASE}) | {"solutions/only/a.c": SEVEN})
    done = workspace.judge("run", env={"CC": wrapper(tmp_path, line)})
    assert (done.returncode, workspace.verdicts()) == (3, {"a.c": ["JE"]})
    assert "cannot build anything" in done.output
    assert not list(cache.glob("*/error.json"))


def test_missing_toolchains_are_skipped_with_a_line_each(tmp_path, workspace):
    files = problem("only", {"one": ("1", "2"), "two": ("2", "4")})
    for source in map(sample, NAMES):
        files[f"solutions/only/{source.main.name}"] = source.main.data
    done = workspace.write(files).judge("run", env={"PATH": str(tmp_path), **NO_OVERRIDES})
    assert done.returncode == 0
    skipped = {
        row["language"]: row["message"] for row in workspace.rows() if row["verdict"] == "SKIP"
    }
    assert skipped.keys() == set(NAMES) - {"python"}
    for language, advice in skipped.items():
        assert done.output.count(f"skipped 1 {language} solution: {advice}\n") == 1
    assert skipped["cpp"] == "install a C++ compiler (g++ or clang++)"


def test_every_language_is_tried(monkeypatch):
    monkeypatch.setenv("CXX", "no-such-compiler")
    with WorkerPool.local() as pool:
        trials = {trial.subject: trial for trial in try_languages(pool)}
    assert tuple(trials) == NAMES
    assert not trials["cpp"].is_present
    assert trials["cpp"].detail.endswith("or correct CXX, which is 'no-such-compiler'")
    assert [trial.detail for trial in trials.values() if trial.has_failed] == []
