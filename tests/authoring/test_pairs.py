"""A setter's way from generators to a checked problem."""

import re
import shutil

import pytest

from tests.workspaces import REPOSITORY, Workspace

GUIDE = (REPOSITORY / "docs/guides/setting.md").read_text()
SUM = {
    "problems/sum.yaml": """
        validator: sum/validate.py
        validator_args: [1000]
        groups:
          small:
            validator_args: [5]
            generate:
              - sum/gen.py 3 {1..2}
          large:
            generate:
              - sum/gen.py 1000 {1..3}
        """,
    "problems/sum/gen.py": """
        import random, sys
        random.seed(" ".join(sys.argv[1:]))
        print(*(random.randint(1, 99) for _ in range(int(sys.argv[1]))))
        """,
    "problems/sum/validate.py": """
        import sys
        count = len(input().split())
        assert 1 <= count <= int(sys.argv[1]), f"{count} numbers"
        sys.exit(42)
        """,
    "solutions/sum/reference.py": "print(sum(map(int, input().split())))",
    "testcases/sum/sample/mine.in": "1 2\n",
}


def files(workspace):
    folder = workspace.root / "testcases/sum"
    return {str(it.relative_to(folder)): it.read_text() for it in folder.glob("*/*")}


def edit(workspace, name, old, new):
    text = (workspace.root / name).read_text()
    assert old in text
    workspace.write({name: text.replace(old, new).encode()})


def generate(workspace, *arguments, code=0):
    done = workspace.judge("generate", "sum", *arguments)
    assert done.returncode == code, done.output
    return done


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("sum")).write(SUM)
    generate(workspace)
    return workspace


@pytest.fixture
def built(original, workspace):
    shutil.copytree(original.root, workspace.root, dirs_exist_ok=True)
    return workspace


def test_the_guide_leads_to_a_strong_problem_and_its_package(workspace):
    workspace.write(dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", GUIDE, re.M | re.S)))
    commands = "".join(re.findall(r"```sh\n(.*?)```", GUIDE, re.S)).splitlines()
    runs = [workspace.judge(*line.split()[1:]) for line in commands]
    assert [run.returncode for run in runs] == [0, 0, 1, 0], [run.output for run in runs]
    generated, checked, mutated, exported = runs
    shown = mutated.stdout.strip().splitlines()
    excerpts = generated.stdout, exported.stdout, "\n".join(shown[:3]), "\n".join(shown[-4:])
    assert all(excerpt.strip() in GUIDE for excerpt in excerpts), excerpts
    assert checked.stdout.partition("time limit")[0] in GUIDE
    assert (workspace.root / "packages/inversions/submissions/accepted/reference.py").exists()
    assert re.search(r"time limit: \S+ is suggested; the spec has 1s", checked.stdout)
    assert re.search(r"quickest slow: partial/all_pairs.py takes .* on large/", checked.stdout)


def test_each_input_gets_the_references_answer_and_a_second_run_does_nothing(built):
    before = files(built)
    inputs = {name.removesuffix(".in"): it for name, it in before.items() if name.endswith(".in")}
    assert set(inputs) == {
        *("sample/mine", "small/01-gen", "small/02-gen"),
        *("large/01-gen", "large/02-gen", "large/03-gen"),
    }
    assert all(before[f"{k}.ans"] == f"{sum(map(int, it.split()))}\n" for k, it in inputs.items())
    # As git may do on Windows.
    built.write(
        {"testcases/sum/small/01-gen.in": before["small/01-gen.in"].replace("\n", "\r\n").encode()}
    )
    done = generate(built)
    assert (done.stdout, done.stderr) == (
        "testcases/sum: 6 cases up to date, nothing written.\n",
        "",
    )


def test_only_what_a_change_affects_is_run_again(built):
    before = files(built)
    edit(built, "problems/sum/validate.py", "import sys", "import sys  # edited")
    assert generate(built).stderr == "Validating 6 inputs\n"
    edit(built, "solutions/sum/reference.py", "sum(", "1 + sum(")
    assert generate(built).stderr == "Computing 6 answers\nChecking 6 answers\n"
    assert files(built)["sample/mine.ans"] == "4\n"
    edit(built, "problems/sum.yaml", "1000 {1..3}", "1000 {0,1}")
    done = generate(built, "--group", "large")
    assert "Generating 1 input\n" in done.stderr and "Computing 1 answer\n" in done.stderr
    after = files(built)
    assert after["large/02-gen.in"] == before["large/01-gen.in"]
    assert set(before) - set(after) == {"large/03-gen.in", "large/03-gen.ans"}


def test_no_file_that_a_person_wrote_or_edited_is_replaced_or_removed(built):
    mine = {
        "small/01-gen.in": "7 8\n",
        "small/02-gen.ans": "my answer\n",
        "large/03-gen.ans": "another\n",
        "sample/mine.ans": "three\n",
        "small/03-gen.in": "9\n",
        "small/03-gen.out": "9\n",
    }
    built.write({f"testcases/sum/{name}": text for name, text in mine.items()})
    before = files(built)
    edit(built, "problems/sum.yaml", "3 {1..2}", "4 {1..3}")
    edit(built, "problems/sum.yaml", "1000 {1..3}", "1000 {1..2}")
    done = generate(built)
    assert files(built) == before | {"small/01-gen.ans": "15\n"}
    kept = re.findall(r"testcases/sum/(\S+): a person wrote or edited", done.stderr)
    assert kept == ["small/01-gen.in", "small/02-gen.ans", "small/03-gen.in"]


def test_a_lost_record_is_made_anew_and_a_damaged_one_is_an_error(built):
    record = built.root / "testcases/sum/.generated.json"
    record.write_text("{\n<<<<<<< HEAD\n")
    assert "sum/.generated.json:2: the record" in generate(built, code=2).stderr
    record.unlink()
    assert "5 cases up to date, nothing written" in generate(built).stdout
    edit(built, "problems/sum/gen.py", "99", "98")
    assert "large: its generators have changed" in built.judge("check").stdout
    assert "warning" not in generate(built).stderr


def test_a_case_that_fails_a_step_is_reported_and_not_written(workspace):
    spec = """
        validator: sum/validate.py
        validator_args: [2]
        groups:
          open:
            generate:
              - sum/gen.py {2,3} 1
              - sum/clock.py
              - sum/gen.py two
              - sum/several.py
          secret:
            hidden: true
            generate:
              - sum/gen.py {777,x777} 1
        """
    others = {
        "problems/sum/clock.py": "import time; print(int(time.time()))",
        "problems/sum/several.py": "for n in '12': open(n, 'w').write(n.replace('2', 'b'))",
    }
    done = generate(workspace.write(SUM | others | {"problems/sum.yaml": spec}), code=3)
    assert {name for name in files(workspace) if name.endswith(".in")} == {
        "open/01-gen.in",
        "open/05-several-1.in",
        "sample/mine.in",
    }
    for expected in (
        "sum.yaml:6: sum/gen.py 3 1: the validator rejects open/02-gen: AssertionError: 3 numbers",
        "sum.yaml:7: sum/clock.py: the generator is not repeatable",
        "problems/sum/gen.py:3: sum/gen.py two: the generator failed: ValueError",
        "reference.py gets RE on open/05-several-2",
        "the validator rejects secret/01-gen\n",
        "run 2 of secret: the generator failed on a hidden case",
    ):
        assert expected in done.stderr
    assert "777" not in done.output


def test_a_group_must_have_generators_and_be_a_folder_below_the_problems(built):
    assert "did you mean 'small'?" in generate(built, "--group", "smal", code=2).stderr
    edit(built, "problems/sum.yaml", "small:", "../up:")
    assert "cannot be a folder of cases" in generate(built, code=2).stderr


def test_check_finds_a_case_that_is_too_large_for_its_group(built):
    built.write({"testcases/sum/small.yaml": "- {name: six, input: 1 1 1 1 1 1, expected: '6'}"})
    done = built.judge("check")
    assert done.returncode == 1 and "NOT SOUND" in done.stdout
    assert "small.yaml:1: the validator rejects small/six: AssertionError: 6 numbers" in done.stdout
    edit(built, "problems/sum/validate.py", "exit(42)", "exit(0)")
    done = built.judge("check")
    assert done.returncode == 3 and "it accepts with 42" in done.stderr


def test_an_edit_to_a_generator_leaves_the_checkers_results_reusable(built):
    checker = "import sys, shared; sys.exit(shared.ACCEPT)"
    built.write({"problems/sum/check.py": checker, "problems/sum/shared.py": "ACCEPT = 42"})
    edit(built, "problems/sum.yaml", "groups:", "compare: {checker: sum/check.py}\ngroups:")
    built.judge("run")
    edit(built, "problems/sum/gen.py", "99", "98")
    assert "6 cached" in built.judge("run", "--changed").output
    edit(built, "problems/sum/shared.py", "42", "43")
    assert built.judge("run", "--changed").returncode == 1


def test_stress_draws_new_inputs_from_the_generators_and_shrinks_within_the_validator(built):
    wrong = "xs = input().split(); print(sum(map(int, xs)) + (len(xs) > 1 and int(xs[0]) >= 97))"
    built.write({"solutions/sum/wrong.py": wrong})
    done = built.judge("stress", "sum", "--group", "small", "--count", 500)
    assert done.returncode == 1 and "inputs from the generators" in done.stdout
    assert "input: |\n    97 0\n" in done.stdout


def test_growth_resizes_the_largest_run(built):
    done = built.judge("growth", "sum")
    assert "n is the number of words in the input, at most 1,000" in done.stdout, done.output
    sizes = {int(row["n"]) for row in built.rows("growth_sum.csv", "reports/growth")}
    assert len(sizes) > 5 and max(sizes) == 1000


def test_a_program_includes_files_from_the_folders_above_it(workspace):
    generator = """
        #include <stdio.h>
        #include "../../lib/most.h"
        int main(void) { printf("%d %c\\n", MOST, getc(fopen("letter.txt", "r"))); }
        """
    workspace.write(
        {
            "problems/p.yaml": "groups: {g: {generate: [p/gen/a/main.c, p/gen/b/main.c]}}",
            **{f"problems/p/gen/{name}/main.c": generator for name in "ab"},
            **{f"problems/p/gen/{name}/letter.txt": name for name in "ab"},
            "problems/p/lib/most.h": '#include "../base.h"\n#define MOST (BASE + 1)\n',
            "problems/p/base.h": "#define BASE 6\n",
            "solutions/p/reference.py": "print(input())",
        }
    )
    for base in 6, 8:
        workspace.write({"problems/p/base.h": f"#define BASE {base}\n"})
        done = workspace.judge("generate", "p")
        inputs = [path.read_text() for path in sorted(workspace.root.glob("testcases/p/g/*.in"))]
        assert inputs == [f"{base + 1} a\n", f"{base + 1} b\n"], done.output


def test_stress_soon_names_a_generator_that_ignores_its_seed(workspace):
    workspace.write(
        {
            "problems/p.yaml": "groups: {g: {generate: ['p/fixed.py {1..2}']}}",
            "problems/p/fixed.py": "print(12)",
            "solutions/p/reference.py": "print(input())",
        }
    )
    output = workspace.judge("stress", "p", "--count", 5).output
    runs = re.search(r"p.yaml:1: p/fixed.py gave the same input for (\d+) sets", output)
    assert int(runs[1]) < 100


def test_pairs_for_a_group_without_points_are_warned_of(workspace):
    workspace.write(
        {
            "problems/p.yaml": "groups: {a: {points: 5, generate: [g.py]}, b: {generate: [g.py]}}",
            "problems/g.py": "print(12)",
            "solutions/p/reference.py": "print(input())",
        }
    )
    output = workspace.judge("generate", "p").output
    assert re.findall(r"the group (\w+) is worth no points", output) == ["b"]
