"""TypeScript as people write it, and the tools that remove its types."""

import pytest

from judge.languages.catalogue import language_named
from judge.model.settings import DEFAULT_SETTINGS
from tests.languages.judged import SUM, SUM_CASE, judge_each, needs, problem, results
from tests.workspace.reading import spec_of

pytestmark = needs("typescript")

RIGHT = """
enum Step { One = 1 }
class Adder {
  constructor(private readonly scale: number = Step.One) {}
  sumUp(values: number[], start: bigint): bigint {
    const queue = new MinPriorityQueue<number>();
    const unchecked: string = 0;
    return values.reduce((sum, value) => sum + BigInt(value * this.scale), start);
  }
}
"""
THROWS = """interface Shape {
  sides: number;
}
enum Step { One }
export function sumUp(): number {
  return Math.max(1,
    (null as unknown as Shape).sides);
}
"""
MODULE = (
    "const six: bigint = await Promise.resolve(6n);\nexport default (_: any, n: bigint) => n + six;"
)


def test_types_are_removed_and_errors_name_the_typescript_line(tmp_path):
    solutions = {"right.ts": RIGHT, "throws.ts": THROWS, "module.ts": MODULE, "open.ts": "{\n1"}
    found = judge_each(tmp_path, solutions, SUM, SUM_CASE)
    outcomes = {name: (result.verdict, result.line) for name, result in found.items()}
    assert outcomes == {
        "right.ts": ("AC", None),
        "throws.ts": ("RE", 7),
        "module.ts": ("AC", None),
        "open.ts": ("CE", 2),
    }


def test_exception_keeps_its_class_name_where_another_has_it_too(workspace):
    code = "class Bad {}\nfunction f() { class Bad extends Error {}; throw new Bad(); }"
    files = {"problems/p.yaml": "function: {name: f, returns: int}", "solutions/p/a.ts": code}
    files["testcases/p/all.yaml"] = "- {name: one, args: [], raises: Bad}"
    assert results(workspace.write(files))["p", "a.ts", "one"].verdict == "AC"


def test_stub_has_the_specs_types():
    spec = 'function: {name: f, params: {a: "long?[]", t: TreeNode}, returns: "map<char, bool>"}'
    stub = language_named("typescript").function_stub(
        spec_of(spec)[0].problem.kind, DEFAULT_SETTINGS
    )
    assert "f(a: (bigint | null)[], t: TreeNode | null): Map<string, boolean> {" in stub


def test_loose_file_brings_the_modules_that_it_imports(workspace):
    files = {
        "a.ts": 'import { twice } from "./lib/math.ts";\nconsole.log(twice(21));',
        "lib/math.ts": "type N = number;\n\nexport function twice(n: N): N {\n  throw Error();\n}",
        "tests/1.in": "",
        "tests/1.out": "42",
    }
    assert "math.ts:4" in workspace.write(files).judge("test", "a.ts").output


def test_without_a_tool_the_message_says_what_to_install(workspace):
    workspace.write(problem("p", {"one": ("", "")}) | {"solutions/p/a.ts": ""})
    output = workspace.judge("run", env={"ESBUILD": "no-such-esbuild"}).output
    assert "skipped 1 typescript solution: install esbuild, or Node.js 22.13 or later" in output


@pytest.mark.parametrize("other", ["", "typescript: {suffixes: .tsx, run: [sh, '{source}']}"])
def test_workspace_may_claim_the_suffix_for_itself(workspace, other):
    entry = f"{'shell' if other else 'typescript'}: {{suffixes: .ts, run: [sh, '{{source}}']}}"
    files = problem("p", {"one": ("", "1")}) | {"solutions/p/a.ts": "echo 1"}
    found = results(workspace.write({**files, "languages.yaml": f"{other}\n{entry}"}))
    assert found["p", "a.ts", "one"].verdict == "AC"
