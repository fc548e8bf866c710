"""Go and Rust as people write them. Each language's one solution has many ways of writing."""

import json

import pytest

from judge.languages.rust import spelling
from judge.model.type_syntax import parse_type
from tests.languages.conformance.interfaces import call
from tests.languages.judged import judge_each, needs, problem, results
from tests.workspaces import Workspace

SPEC = """
interface:
  functions:
    fromLibrary: {returns: int}
    callCount: {returns: int}
    largest: {params: {values: "int[]"}, returns: long}
    parse: {params: {text: string}, returns: int}
    swapChildren: {params: {root: TreeNode}, returns: void, answer: root}
    crashElsewhere: {returns: int}
    takesText: {params: {values: "int[]"}, returns: int}
    returnsNothing: {returns: int}
    echoKeys:
      params: {members: "set<double>", entries: "map<double, char>"}
      returns: "tuple<set<double>, map<double, char>?>"
isolation: solution
go: {flags: -tags=seven, include: vendor/go}
rust: {flags: [--cfg, seven], include: vendor/rust}
"""
CALLS = {
    "library": [call("fromLibrary", expected=7)],
    "first": [call("callCount", expected=1), call("callCount", expected=2)],
    "second": [call("callCount", expected=1)],
    "largest": [call("largest", [3, 9, 4], expected=9)],
    "parse": [call("parse", "12", expected=12), call("parse", "x", raises="error")],
    "swap": [call("swapChildren", [1, 2], expected=[1, None, 2])],
    "panic": [call("largest", [], raises=True), call("largest", [], raises="panic")],
    "error": [call("parse", "x", expected=0)],
    "crash": [call("crashElsewhere", expected=0)],
    "text": [call("takesText", [], expected=0)],
    "nothing": [call("returnsNothing", expected=0)],
    "keys": [call("echoKeys", [2.5, 1], {0.5: "a"}, expected=[[1, 2.5], {0.5: "a"}])],
}
GO = """// package comment
package solutions

import str "strconv"
import "solution/digits"

type Solution struct{ calls int }

var total int

func (s *Solution) CallCount() int { s.calls++; total++; fmt.Print(total, " "); return s.calls }
var from_library = func() int { cmp := struct{ N int }{digits.Seven()}; return cmp.N }
func largest(values []int) int { return min(slices.Max(values), math.MaxInt) }
func Parse(text string) (int, error) { return str.Atoi(text) }
func swapChildren(root *TreeNode) { root.Left, root.Right = root.Right, root.Left }
func takesText(values []string) int { return len(`func takesText(values []int)`) }
func returnsNothing() {}
func crashElsewhere() int { go func() { panic("elsewhere") }(); select {} }
func main() { os.Exit(3) }
func echoKeys(a map[float64]bool, b map[float64]byte) (any, any) { return a, b }
"""
RUST = """mod digits;
use std::{cell::RefCell, rc::Rc};

struct Solution { calls: i32 }
static mut TOTAL: i32 = 0;

impl Solution {
    fn new() -> Self { Solution { calls: 0 } }
    fn call_count(&mut self) -> i32 {
        self.calls += 1;
        print!("{} ", unsafe { TOTAL += 1; TOTAL });
        self.calls
    }
}
fn from_library() -> i32 { digits::seven() }
fn largest<'a>(values: &'a Vec<i64>) -> &'a i64 { values.iter().max().unwrap() }
fn crash_elsewhere() -> i32 { digits::crash() }
fn parse(text: &str) -> Result<i32, std::num::ParseIntError> { text.parse() }
fn swap_children(root: Option<Rc<RefCell<TreeNode>>>) {
    let node = &mut *root.as_ref().unwrap().borrow_mut();
    std::mem::swap(&mut node.left, &mut node.right);
}
fn takes_text(values: Vec<String>) -> usize { r"fn main() {".len() }
fn returns_nothing() {}
fn main() { std::process::exit(3) }
fn echo_keys(a: Vec<f64>, b: Vec<(f64, u8)>) -> (Vec<f64>, Option<Vec<(f64, u8)>>) { (a, Some(b)) }
/* /* Comments nest. */ struct TreeNode; */
#[cfg(test)]
mod checks { struct TreeNode; }
"""
LIBRARIES = {
    "vendor/go/digits/seven.go": "//go:build seven\npackage digits\nfunc Seven() int { return 7 }",
    "vendor/rust/digits.rs": "#[cfg(seven)] pub fn seven() -> i32 { 7 }\n"
    'pub fn crash() -> i32 { panic!("elsewhere") }',
}
EXPECTED = {
    "go": {
        "crash": "elsewhere (a.go:18)",
        "error": 'returned the error: strconv.Atoi: parsing "x": invalid syntax',
        "text": "cannot be called as func takesText(values []int) int",
        "nothing": "cannot be called as func returnsNothing() int",
    },
    "rs": {
        "crash": "elsewhere",
        "error": "returned Err(ParseIntError { kind: InvalidDigit })",
        "text": "cannot be called as fn takes_text(values: Vec<i32>) -> i32",
        "nothing": "cannot be called as fn returns_nothing() -> i32",
    },
}
VERDICTS = {"crash": "RE", "error": "RE", "text": "CE", "nothing": "CE"}


@pytest.fixture(
    scope="module",
    params=[pytest.param("go", marks=needs("go")), pytest.param("rs", marks=needs("rust"))],
)
def judged(request, tmp_path_factory):
    """Return the suffix, and each case's result."""
    suffix, cases = request.param, [{"name": name, "calls": CALLS[name]} for name in CALLS]
    files = {"problems/p.yaml": SPEC, "testcases/p/all.yaml": json.dumps(cases), **LIBRARIES}
    files[f"solutions/p/a.{suffix}"] = {"go": GO, "rs": RUST}[suffix]
    workspace = Workspace(tmp_path_factory.mktemp(suffix)).write(files)
    found = results(workspace, options=["--jobs", "1"])
    return suffix, {case: result for (_, _, case), result in found.items()}


def test_each_way_of_writing_gets_its_verdict(judged):
    suffix, by_case = judged
    for case, result in by_case.items():
        assert result.verdict == VERDICTS.get(case, "AC"), result
        assert EXPECTED[suffix].get(case, "") in result.message


def test_cases_share_a_process_but_not_an_object(judged):
    _, by_case = judged
    assert by_case["first"].printed.split() == ["1", "2"]
    assert by_case["second"].printed.split() == ["3"]


def test_rust_stubs_hold_double_keys_in_vectors():
    type_ = parse_type("tuple<set<double>, map<double, int>, set<int>>")
    assert spelling.natural(type_) == "(Vec<f64>, Vec<(f64, i32)>, HashSet<i32>)"


@needs("rust")
def test_rust_errors_in_the_caller_are_told_in_the_solutions_terms(tmp_path):
    function = {"name": "sumUp", "params": {"firstTerm": "int"}, "returns": "long"}
    solutions = {"a.rs": "impl Solution { pub fn sum_up() -> i64 { 1 } }", "open.rs": "fn f() {\n1"}
    found = judge_each(tmp_path, solutions, function, ([1], 1))
    assert found["a.rs"].verdict == "CE"
    assert found["a.rs"].message == "cannot be called as fn sum_up(first_term: i32) -> i64"
    assert (found["open.rs"].verdict, found["open.rs"].line) == ("CE", 2)


SPINS = """package early
import "syscall"
func init() {
	for used := (syscall.Rusage{}); used.Utime.Nano()+used.Stime.Nano() < 30e6; {
		syscall.Getrusage(syscall.RUSAGE_SELF, &used)
	}
}
"""


@needs("go")
def test_go_package_that_starts_before_the_driver_is_timed(workspace):
    files = problem("p", {"one": ([], 1)}, {"name": "f", "returns": "int"}, entry=["a.go"])
    files["solutions/p/mine/a.go"] = 'import _ "solution/early"\nfunc f() int { return 1 }'
    files["solutions/p/mine/early/early.go"] = SPINS
    assert results(workspace.write(files))["p", "mine", "one"].time_ms >= 29
