"""`judge import leetcode`, and then `judge run` on what it wrote."""

import gzip
import json

from tests.importers.leetcode.problems import python, text

MIRROR = "def mirror(self, root: Optional[TreeNode]) -> Optional[TreeNode]:"
STORY = "Mirror it.\n\nConstraints:\n\n0 <= Node.val <= 104\n"
RIGHT = f"""class Solution:
    {MIRROR}
        return root and TreeNode(root.val, self.mirror(root.right), self.mirror(root.left))
"""


def record(name, *assertions, is_early=False):
    starter = f"class Solution:\n    {MIRROR}\n        "
    own = {"problem_description": STORY, "starter_code": starter, "question_id": 7}
    early = {"meta": {"question_title": STORY, "lang_code": starter, "question_id": 7}}
    test = "def check(candidate):\n" + "".join(f"    assert {it}\n" for it in assertions)
    fields = {"task_id": name, "completion": RIGHT, "entry_point": "Solution().mirror"}
    return json.dumps(fields | {"test": test} | (early if is_early else own)) + "\n"


def mirrors(given, expected):
    return f"is_same_tree(candidate(root = tree_node({given})), tree_node({expected}))"


def test_pasted_problems_are_imported_and_judged(workspace):
    stack = '["Pile","push","top"]\n[[],[3],[]]', "[null,null,3]"
    pile = """
        class Pile:
            def __init__(self):
                self.items = deque()
            def push(self, n: int) -> None:
                self.items.append(n)
            def top(self) -> int:
                return self.items[-1]
        """
    turn = python("turn(a: List[int]) -> None")
    workspace.write(
        {
            "saved/pile/README.md": text("", stack, story="# 2. A Pile\nPile them up."),
            "saved/pile/solution.py": pile,
            "saved/photo.png": b"\x89PNG\0\xff",
            "solutions/a_pile/mine.py": pile,
            "solutions/turn/mine.py": turn + "        a.reverse()\n",
            "solutions/turn/wrong_answer/copies.py": turn + "        a = a[::-1]\n",
        }
    )
    done = workspace.judge(
        "import", "leetcode", "saved", "-", input=text(turn, ("a = [1,2]", "[2,1]"))
    )
    assert done.returncode == 0, done.output
    assert "imported turn, from stdin" in done.stdout
    assert "left out: saved: no statement is in 1 file: photo.png" in done.stderr
    assert workspace.judge("run").returncode == 0
    assert workspace.verdicts() == {"mine.py": ["AC", "AC"], "wrong_answer/copies.py": ["WA"]}


def test_each_named_file_is_used_or_gets_a_message(workspace):
    one = text("", ("n = 1", "2"))
    files = {"a.txt": one, "a.py": python("twice(n: int) -> int"), "two.txt": one + one}
    workspace.write(files | {"empty.txt": "", "cut.txt": one.replace("Input", "In")})
    done = workspace.judge("import", "leetcode", *files, "empty.txt", "cut.txt", "absent.txt")
    assert done.returncode == 2
    assert done.stdout.splitlines() == [
        "imported twice, from a.txt",
        "1 problem imported, 4 failed",
    ]
    for message in (
        "absent.txt: the file cannot be read",
        "two.txt:19: the file holds a second problem",
        "empty.txt: no example with `Input:` and `Output:` is in the file",
        "cut.txt: no example with",
    ):
        assert message in done.stderr
    done = workspace.judge("import", "leetcode", "a.txt", "--samples", "a.py")
    assert (done.returncode, "the samples are for no data set" in done.stderr) == (2, True)


def test_the_data_set_is_imported_with_its_solutions_and_a_models_samples(workspace):
    tests = mirrors([1, 2], [1, None, 2]), mirrors([], []), mirrors([1, None, None, 2], [1])
    records = [
        record("mirror-tree", *tests),
        record("early-one", tests[0], is_early=True),
        record("runs-code", "candidate(root = open('made', 'w')) == []"),
    ]
    answers = f"Here:\n```python\n{RIGHT}```", f"class Solution:\n    {MIRROR} return root"
    samples = [json.dumps({"task_id": "mirror-tree", "completion": it}) for it in answers]
    workspace.write(
        {
            "in/data.jsonl.gz": gzip.compress("".join(records).encode()),
            "in/m.jsonl": "\n".join(samples),
        }
    )
    done = workspace.judge("import", "leetcode", "in", "--samples", "in/m.jsonl")
    assert done.stdout.endswith("2 problems imported, 1 left out\n"), done.output
    assert "mirror_tree: 1 test left out, the first because test 2 does not fit" in done.stderr
    assert "runs_code: line 2 of its tests has a value that is not plain data" in done.stderr
    assert "root: {range: [0, 10000]}" in (workspace.root / "problems/early_one.yaml").read_text()
    assert (workspace.root / "testcases/mirror_tree/tests.yaml").is_file()
    workspace.judge("run")
    assert workspace.verdicts() == {
        "reference.py": ["AC", "AC", "AC"],
        "samples/m/0.py": ["AC", "AC"],
        "samples/m/1.py": ["WA", "AC"],
    }
