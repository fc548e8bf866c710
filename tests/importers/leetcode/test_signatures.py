"""The starter code and the examples decide what is called, and with which types."""

import pytest

from judge.model.diagnostic import InputError
from tests.importers.leetcode.problems import converted, python

TREE_COMMENT = """\
# class TreeNode:
#     def __init__(self, val=0, left=None, right=None):
"""
COUNTER = ('\n["Tally","add","mean"]\n[[[1,2]],[3],[null]]', "\n[null,null,2.00000]")
TALLIES = {
    "python": """
class Tally:

    def __init__(self, start: List[int]):

    def add(self, n: int) -> None:

    def mean(self) -> float:

    def size(self) -> int:

    def _grow(self, by):
""",
    "cpp": """
class Tally {
    struct Cell {
        Cell(int n) {}
    };
public:
    Tally(vector<int>& start) : total(0) {
    }
    void add(int n) {
        if (n) {}
    }
    double mean() const {}
    int size() {}
};
""",
    "java": """
class Tally {
    public Tally(int[] start) {
    }
    public void add(int n) {
    }
    public double mean() {
    }
    public int size() {
    }
    private Cell grow(Cell cell) {
    }
}
""",
    "javascript": """
/**
 * @param {number[]} start
 */
var Tally = function(start) {
};
/**
 * @param {number} n
 * @return {void}
 */
Tally.prototype.add = function(n) {
};
/**
 * @return {number}
 */
Tally.prototype.mean = function() {
};
/**
 * @return {number}
 */
Tally.prototype.size = function() {
};
""",
    "typescript": """
class Tally {
    constructor(start: number[]) {
    }
    add(n: number): void {
        if (n) {}
    }
    mean(): number {
    }
    size(): number {
    }
}
""",
    "go": """
type Tally struct {
}
func Constructor(start []int) Tally {
}
func (this *Tally) Add(n int)  {
}
func (this *Tally) Mean() float64 {
}
func (this *Tally) Size() (count int) {
}
""",
    "rust": """
struct Tally {
}
impl Tally {
    fn new(start: Vec<i32>) -> Self {
    }
    fn add(&mut self, mut n: i32) {
    }
    fn mean(&self) -> f64 {
    }
    fn size(&self) -> i32 {
    }
}
""",
}


@pytest.mark.parametrize("language", TALLIES)
def test_a_class_has_the_methods_that_are_called_or_described(language):
    story = "void add(int n) adds, double mean() averages, and int size() counts."
    result = converted(TALLIES[language], COUNTER, story=story)
    assert str(result.problem.kind) == (
        "Tally(start: int[]) with add(n: int) -> void, mean() -> double, size() -> int"
    )
    [case] = result.cases
    assert case.input == (("Tally", ([1, 2],)), ("add", (3,)), ("mean", ()))
    assert case.expected == (None, None, 2.0)


@pytest.mark.parametrize(
    ("code", "example", "rules", "signature"),
    [
        (
            TREE_COMMENT + python("f(root: Optional[TreeNode]) -> 'ListNode'"),
            ("root = [1,null,2]", "[1,2]"),
            [],
            "f(root: TreeNode) -> ListNode",
        ),
        (
            "func fillIn(g [][]byte, row, col int64) {\n}",
            ('g = [["x"]], row = 0, col = 0', '[["o"]]'),
            [],
            "fillIn(g: char[][], row: long, col: long) -> void (answer: g)",
        ),
        (
            "```rust\nimpl Solution {\n    pub fn by_level(the_root: Option<Rc<RefCell<TreeNode>>>)"
            " -> Vec<Option<Box<ListNode>>> {\n    }\n}\n```",
            ("[1,null,2]", "[[1],[2]]"),
            [],
            "byLevel(theRoot: TreeNode) -> ListNode[]",
        ),
        (
            "function f(lists: Array<ListNode | null>, x: number): (TreeNode | null)[] {\n};",
            ("lists = [[1]], x = 0.5", "[[1]]"),
            [],
            "f(lists: ListNode[], x: double) -> TreeNode[]",
        ),
        (python("f(n: int) -> int"), ("n = 1", "3000000000"), [], "f(n: int) -> long"),
        (python("f(n: int) -> int"), ("n = 1", "1"), ["1 <= n <= 1015"], "f(n: long) -> int"),
        (
            python("f(g: List[List[str]]) -> List[List[str]]"),
            ('g = [["x"]]', '[["o"]]'),
            ["g[i][j] is 'x' or 'o'."],
            "f(g: char[][]) -> char[][]",
        ),
        (
            python("f(g: List[str]) -> str"),
            ('g = ["x"]', '"x"'),
            ["1 <= g[i].length <= 5", "g[i] is a word."],
            "f(g: string[]) -> string",
        ),
        (
            'class Solution(object):\n    def f(self, a):\n        """\n'
            '        :type a: List[float]\n        :rtype: bool\n        """',
            ("[1,2.5]", "true"),
            [],
            "f(a: double[]) -> bool",
        ),
        (
            "/**\n * @param {number} x\n * @param {character[]} c\n * @return {number}\n */\n"
            "var f = function(x, c) {};",
            ('x = 2.00000, c = ["a"]', "4"),
            [],
            "f(x: double, c: char[]) -> int",
        ),
        (
            "class Solution {\npublic:\n    long long f(const string &s, ListNode *head) {",
            ('head = [1], s = ""', "1"),
            [],
            "f(s: string, head: ListNode) -> long",
        ),
        (
            "class Solution {\n    public void f(int k, int a[], int[] b) {",
            ("k = 1, a = [1], b = [2]", "[2]"),
            [],
            "f(k: int, a: int[], b: int[]) -> void (answer: a)",
        ),
    ],
)
def test_a_function_gets_its_types(code, example, rules, signature):
    assert str(converted(code, example, rules=rules).problem.kind) == signature


def test_arguments_go_by_their_names():
    [case] = converted(python("f(a: int, b: int) -> int"), ("b = 1, a = 2", "3 (a sum)")).cases
    assert (case.input, case.expected) == ((2, 1), 3)


def test_the_story_says_which_argument_is_changed():
    code, example = python("f(a: List[int], b: List[int]) -> None"), ("a = [1], b = [2]", "[3]")
    assert converted(code, example, story="Modify b in place.").problem.kind.answer == ("b",)


def test_an_argument_that_is_shown_in_part_is_not_checked():
    result = converted(python("f(a: List[int]) -> int"), ("a = [1,1]", "1, a = [1,_]"))
    assert result.cases[0].expected == 1
    assert "only the returned value is checked, and not what is left in a" in str(result.notes[0])


@pytest.mark.parametrize(
    ("code", "example", "line", "message"),
    [
        ("", ("n = 1", "1"), None, "no starter code for a function"),
        (python("f(n)"), ("n = 1", "1"), 13, "the parameter n of f has no type"),
        (python("f(n: 'Node') -> int"), ("n = [1]", "1"), 13, "which specs do not have"),
        (python("f(p: TreeNode) -> int"), ("p = 5", "1"), 5, "p is int, where TreeNode is"),
        (python("f(h: ListNode) -> bool"), ("h = [1], pos = 0", "true"), 5, "2 values (h, pos)"),
        (python("f(n: int) -> int"), ("n = 0011", "3"), 5, "'0011' is not a number"),
        (python("f(n: int) -> str"), ("n = 1", "all done"), 5, "its output is in words"),
        (python("f(n: int) -> int"), ("n = 1", ""), 5, "example 1 cannot be read"),
        (python("f(a: List[int]) -> int"), ("a = [1,2", "1"), 5, "example 1 cannot be read"),
        (python("f(n: int) -> None"), ("n = 1", "1"), None, "f returns nothing"),
        (python("f(h: ListNode) -> None"), ("h = [1]", "null"), None, "f returns nothing"),
        (TALLIES["java"], ('["Tally","pop"]\n[[[]],[]]', "[null,1]"), None, "calls 'pop'"),
        (TALLIES["java"], ('["Tally","mean"]\n[[[]],[]]', "[null]"), 5, "of one length"),
        (TALLIES["java"], ('["Tally","add"]\n[[[]],[]]', "[null,null]"), 5, "wrong number"),
        (TALLIES["java"], ("n = 1", "1"), 5, "the examples do not list calls of it"),
    ],
)
def test_what_cannot_be_converted_is_refused_with_its_line(code, example, line, message):
    with pytest.raises(InputError) as raised:
        converted(code, example)
    assert message in raised.value.message
    assert (raised.value.location and raised.value.location.line) == line
