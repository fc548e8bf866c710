"""What a toolchain's builds share: a precompiled header, and a javac that stays running."""

import os
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from judge.engine.build.attempts import BuildAttempts, BuildRequest
from judge.engine.build.builder import Builder
from judge.files.cache import Cache
from judge.languages.language import CompileError
from judge.model.limits import Limits
from judge.model.source import Source, SourceFile
from judge.sandbox.confinement import confinement_for
from judge.sandbox.runner import Sandbox
from tests.languages.judged import needs


@pytest.fixture
def attempts():
    return BuildAttempts()


@pytest.fixture
def builder(attempts):
    with Sandbox(confinement_for("auto", ())) as sandbox, closing(Builder(sandbox, attempts)) as it:
        yield it


def source(name, text):
    return Source(SourceFile(name, text.encode()))


@needs("cpp")
def test_the_library_is_precompiled_once_it_pays(builder, attempts, tmp_path, monkeypatch):
    """A small header stands in for the library, which takes ten seconds to precompile."""
    (header := tmp_path / "include/bits/stdc++.h").parent.mkdir(parents=True)
    header.write_text(
        "#ifndef FACTOR\n#define FACTOR 2\ninline int twice(int n) { return FACTOR * n; }\n#endif\n"
    )
    monkeypatch.setenv("CXXFLAGS", f"-I{tmp_path}/include -g0 -H")
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / "cache"))
    text = "#include <bits/stdc++.h>\nint main(int n, char **) { return twice(n); }\n"

    def program(text):
        built = builder.program("cpp", source("a.cpp", text), Limits())
        return Path(built.program.command[0]).read_bytes()

    def precompiled():
        return list(tmp_path.glob("cache/builds/precompiled/*/*.gch"))

    plain = program(text)
    program("#define FACTOR 3\nint twice(int);\n" + text + "int twice(int n) { return n; }")
    assert [program(f"{text}// {edit}") for edit in range(3)] == [plain] * 3
    assert not precompiled(), "it would come too late for a run of so few"
    attempts.begin(BuildRequest.of())
    assert program(f"{text}// next run") == plain
    assert len(precompiled()) == 1
    with pytest.raises(CompileError) as raised:
        program(f"{text})")
    assert (
        "! ./_judge/library.hpp.gch" in raised.value.details
    )  # -H marks a header that it used so.

    header.write_text(header.read_text().replace("2", "5"))
    attempts.begin(BuildRequest.of([source("a.cpp", text)] * 8))
    assert program(f"{text}// next run") != plain
    assert len(precompiled()) == 2


def test_a_part_of_the_cache_keeps_only_the_latest(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path))
    cache = Cache("part")
    for name, used in (("a", 3), ("b", 1), ("c", 2)):
        (entry := tmp_path / "builds/part" / (name * 40)).mkdir()
        os.utime(entry, (used, used))
    with cache.claim("key") as first, cache.claim("key") as second:
        assert (first, second) == (True, False)
    cache.keep_latest(2)
    assert sorted(it.name[0] for it in entry.parent.iterdir() if it.is_dir()) == ["a", "c"]


@needs("java")
def test_a_running_javac_builds_as_a_new_one_does(builder, monkeypatch):
    main = "class Main { public static void main(String[] a) { %s } }"
    sound = main % 'Runnable r = () -> System.out.println("é" + Helper.N); r.run();'
    texts = (
        f"package p; {sound} class Helper {{ static int N = 1; class Inner {{}} }}",
        f"package p; {sound}",  # It must not find the class that the one before it made.
    )

    def outcome(text):
        try:
            folder = builder.program("java", source("Main.java", text), Limits()).folder.path
        except CompileError as error:
            return error.message, error.line, error.details
        return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*.class")}

    shared = list(map(outcome, texts))
    assert Path("p/Helper$Inner.class") in shared[0]
    assert shared[1][0] == "cannot find symbol: variable Helper"
    (server,) = (it for it in psutil.Process().children(recursive=True) if it.name() == "java")
    server.kill()
    assert outcome(f"{texts[0]} // Its own javac builds this.") == shared[0]
    monkeypatch.setenv("JAVACFLAGS", "-nowarn")  # With any flags, each build has its own javac.
    assert outcome(texts[1]) == shared[1]
