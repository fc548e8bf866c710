"""JavaScript as people write it."""

import pytest

from tests.languages.judged import SUM, SUM_CASE, judge_each, needs, problem, results

pytestmark = needs("javascript")

BODY = "{ return values.reduce((sum, value) => sum + BigInt(value), start); }"
METHOD = f"sumUp(values, start) {BODY}"
RIGHT = {
    "script.js": f"#!/usr/bin/env node\nvar sumUp = function (values, start) {BODY} // no newline",
    "snake.js": f"'use strict';\nconst sum_up = async (values, start) => {BODY}",
    "static.js": f"class Solution {{ static {METHOD} }}",
    "field.js": f"class Adder {{ sumUp = (values, start) => {BODY} }}",
    "prototype.js": f"function Adder() {{}}\nAdder.prototype.sumUp = (values, start) => {BODY}",
    "exports.cjs": f"module.exports = {{ {METHOD} }}; if (require.main === module) throw 1;",
    "unnamed.js": f"module.exports = (values, start) => {BODY}",
    "module.js": f"import fs from 'node:fs'; await fs; function {METHOD}",
    "default.mjs": f"export default class {{ {METHOD} }}",
    "latin.js": f"if ('é'.charCodeAt(0) !== 233) throw 1; function {METHOD}".encode("cp1252"),
    "_judge.js": f"function {METHOD}",
    "number.js": "const sumUp = (values, start) => Number(start) + 6;",
}
FAILING = {
    "nothing.js": "function sumUp() {}",
    "cycle.js": "function sumUp(values) { values.push(values); return values; }",
    "throws.mjs": "export function sumUp() {\n  null.length;\n}",
    "throws_text.js": "function sumUp() { throw 'up'; }",
    "refused.js": "function sumUp() { return new ArrayBuffer(2 ** 45); }",
    "heap.js": "const sumUp = () => new Array(3e7).fill(1).concat(new Array(3e7).fill(0.5));",
    "package.js": "require('lodash');",
    "package.MJS": "import 'lodash';",
    "reads_first.js": "require('fs').readFileSync(0, 'utf8').split(' ')[1].length;",
    "bad_module.js": "import fs from 'fs';\nconst a = 1;\nconst a = 2;",
}


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    return judge_each(tmp_path_factory.mktemp("javascript"), RIGHT | FAILING, SUM, SUM_CASE)


@pytest.mark.parametrize("name", RIGHT)
def test_file_is_judged_as_it_stands(calls, name):
    assert calls[name].verdict == "AC", calls[name]


@pytest.mark.parametrize(
    ("name", "verdict", "words"),
    [
        ("nothing.js", "WA", "returned undefined, where long is expected"),
        ("cycle.js", "WA", "where long is expected"),
        ("throws.mjs", "RE", "(reading 'length') (throws.mjs:2)"),
        ("throws_text.js", "RE", "threw 'up'"),
        ("refused.js", "MLE", "allocation failed"),
        ("heap.js", "MLE", "256MB"),
        ("package.js", "RE", "'lodash'; only Node's own modules can be imported"),
        ("package.MJS", "RE", "'lodash'; only Node's own modules can be imported"),
        ("reads_first.js", "RE", "put it under `if (require.main === module)`"),
        ("bad_module.js", "CE", "'a' has already been declared (bad_module.js:3)"),
    ],
)
def test_failure_is_explained(calls, name, verdict, words):
    assert calls[name].verdict == verdict
    assert words in calls[name].message


def test_a_number_beyond_53_bits_is_judged_by_its_exact_value(tmp_path):
    found = judge_each(tmp_path, {"power.js": "const sumUp = () => 2 ** 60"}, SUM, ([[], 0], 2**60))
    assert found["power.js"].verdict == "AC", found["power.js"]


def test_programs_may_read_stdin_as_a_stream(tmp_path):
    lines = "readline.createInterface({ input: process.stdin })"
    programs = {
        "events.js": f"const readline = require('readline'); {lines}.on('line', console.log);",
        "module.js": f"""
            import readline from 'readline';
            for await (const line of {lines}) console.log(line);
            """,
    }
    found = judge_each(tmp_path, programs, None, ("a\nb\n", "a b"))
    assert [result.verdict for result in found.values()] == ["AC", "AC"]


def test_ticks_come_before_promises_in_every_case_of_a_shared_process(workspace):
    source = """
        let loaded = "";
        Promise.resolve().then(() => (loaded = "top "));
        async function order(n) {
          let events = loaded;
          process.nextTick(() => (events += "tick "));
          await null;
          return events + "promise";
        }
        """
    function = {"name": "order", "params": {"n": "int"}, "returns": "string"}
    # A failed case is run again alone, so a wrong order must be the one that would pass.
    cases = {f"wrong{n}": ([n], "top promise") for n in range(3)}
    cases = {"right": ([9], "top tick promise")} | cases
    files = problem("p", cases, function, isolation="solution") | {"solutions/p/a.js": source}
    found = results(workspace.write(files), options=("-j1",))
    assert {result.actual for result in found.values()} == {'"top tick promise"'}
