"""Reading `languages.yaml`."""

import pytest

from judge.model.source import LanguageEntry
from judge.workspace.discovery.layout import Layout
from judge.workspace.load import load
from tests.workspace.reading import texts


def test_the_forms_of_an_entry(workspace):
    text = """
        pascal:
          suffixes: [.pas, .pp]
          build: [[fpc, -O2, "-o{program}", "{source}"], [sh, -c, "strip ${PWD}/*.o"]]
          run: "{program} --title 'a b'"
          read: /etc/fpc*
          environment: {HEAP: "{memory}m", DEBUG: 0}
        javascript: {run: [deno, "{source}"]}
        """
    assert Layout(workspace.write({"languages.yaml": text}).root).catalogue.entries == (
        LanguageEntry(
            "pascal",
            (".pas", ".pp"),
            ("{program}", "--title", "a b"),
            (("fpc", "-O2", "-o{program}", "{source}"), ("sh", "-c", "strip ${PWD}/*.o")),
            read=("/etc/fpc*",),
            environment=(("HEAP", "{memory}m"), ("DEBUG", "0")),
        ),
        LanguageEntry("javascript", (".js", ".mjs", ".cjs"), ("deno", "{source}")),
    )


def test_each_step_of_a_build_may_be_one_text(workspace):
    text = """
        x:
          suffixes: .x
          build:
            - cc {source}
            - sh -c 'a && b' ">"
            - [strip, "{program}"]
          prepare: [/my tools/cc, --warm]
          run: "{program}"
        """
    (entry,) = Layout(workspace.write({"languages.yaml": text}).root).catalogue.entries
    assert entry.build == (("cc", "{source}"), ("sh", "-c", "a && b", ">"), ("strip", "{program}"))
    assert entry.prepare == (("/my tools/cc", "--warm"),)


RUN = "run: [x, '{source}']"


@pytest.mark.parametrize(
    ("entry", "error", "help"),
    [
        ("suffixes: [.x]", "the language 'x' lacks 'run'", "add the missing key"),
        (f"sufixes: [.x], {RUN}", "the language 'x' has an unknown key", "mean 'suffixes'"),
        (f"suffixes: [x], {RUN}", "'x' is not a suffix", ".pas"),
        (f"suffixes: [], {RUN}", "the language has no suffixes", ".pas"),
        (f"suffixes: [.a], {RUN}", ".a is already a suffix of a", ""),
        ("suffixes: .x, run: [x, {source}]", "a word of 'run' must be text", "with quotes"),
        ("suffixes: .x, run: [x, '{sorce}']", "'run' cannot use {sorce}", "mean '{source}'"),
        ("suffixes: .x, run: ['{home}/x', '{source}']", "'run' cannot use {home}", "add 'home'"),
        ("suffixes: .x, run: []", "'run' has no command", "pypy3"),
        ("suffixes: .x, run: [x]", "'run' does not name the solution", "{source}"),
        ("suffixes: .x, run: ['{program}']", "there is no {program} to run", "add a 'build'"),
        ("suffixes: .x, run: [bin/x, '{source}']", "the command 'bin/x' has a relative", "PATH"),
        ('suffixes: .x, run: "x \'{source}"', "a quote in 'run' is not closed", ""),
        (f"suffixes: .x, {RUN}, build: a && b", "'build' has '&&', but no shell", "one program"),
        ("suffixes: .x, run: 'x {source} <in'", "'run' has '<', but no shell", "quote"),
        (f"suffixes: .x, {RUN}, read: [lib]", "'lib', under 'read', is not an absolute", "~"),
        (f"suffixes: .x, {RUN}, build: [x, '-i{{sources}}']", "{sources} must be a word", ""),
        (f"suffixes: .x, {RUN}, environment: {{A=1: b}}", "'A=1' cannot be a variable's", ""),
    ],
)
def test_a_wrong_entry_is_named_and_the_others_stay(workspace, entry, error, help):
    text = f"a: {{suffixes: [.a], {RUN}}}\nx: {{{entry}}}"
    workspace.write({"languages.yaml": text, "problems/p.yaml": "title: P"})
    found = load(workspace.root)
    assert texts(found.errors).startswith(f"languages.yaml:2: {error}")
    assert help in found.errors[0].help
    assert [it.name for it in found.suites[0].languages] == ["a"]
