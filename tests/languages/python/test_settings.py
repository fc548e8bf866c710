"""A spec's `python` settings."""

import pytest

from judge.languages.python.compiling import compile_file
from judge.model.settings import Prelude, PythonSettings
from tests.languages.judged import problem, results
from tests.workspaces import Workspace

PASTED = """
    class Solution:
        def twice(self, n: int) -> int:
            @cache
            def count(items: Tuple[int, ...]) -> int:
                return Counter(items).total()

            queue, heap = collections.deque([ListNode(n).val]), SortedList([inf])[:]
            heappush(heap, reduce(add, queue))
            assert bisect.bisect([1], 1) == bisect_left([0], 1) == pow(3, 2, 2)
            return heapq.heappop(heap) * count(tuple(ascii_lowercase[:2]))
    """
OWN_NODES = """
    class ListNode:
        def __init__(self, x, following):
            self.val, self.next = x, following

    def head(node):
        return ListNode(node.val, None) if isinstance(node, ListNode) else None
    """
TWICE = {"name": "twice", "params": {"n": "int"}, "returns": "int"}
HEAD = {"name": "head", "params": {"node": "ListNode"}, "returns": "ListNode"}
ONE = {"one": ([2], 4)}
NOISY = "n = int(input())\ndef twice(n): return 2 * n\nprint(twice(m))\n"
RETRYING = """
    def twice(n): return 2 * n
    while True:
        try:
            n = int(input("A number: "))
            break
        except:
            print("Try again")
    """
REWRAPPING = """
    import io, sys
    sys.stdin = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8")
    def twice(n): return len(sys.stdin.read()) + 2 * n
    """


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    files = {
        **problem("leetcode", ONE, TWICE, python={"prelude": "leetcode"}),
        "solutions/leetcode/pasted.py": PASTED,
        **problem("add", ONE, TWICE | {"name": "add"}, python={"prelude": "leetcode"}),
        "solutions/add/absent.py": "def other(a): return add(a, a)",
        **problem("usual", ONE, TWICE),
        "solutions/usual/pasted.py": PASTED,
        "solutions/usual/noisy.py": NOISY,
        "solutions/usual/retries.py": RETRYING,
        "solutions/usual/polls.py": "import sys\nwhile not sys.stdin.read(): pass",
        "solutions/usual/peeks.py": "import sys\ntwice = lambda n: len(sys.stdin.read()) + 2 * n",
        "solutions/usual/rewraps.py": REWRAPPING,
        "solutions/usual/tables.py": "import mimetypes\nmimetypes.init()\ntwice = (2).__mul__",
        **problem("bare", ONE, TWICE, python={"prelude": "none"}),
        "solutions/bare/typed.py": "def twice(n): return 2 * n if Optional else 0",
        **problem("lenient", ONE, TWICE, python={"ignore_top_level_errors": True}),
        "solutions/lenient/noisy.py": NOISY,
        "solutions/lenient/wrong.py": NOISY.replace("2 *", "3 *"),
        **problem("prompts", {"one": ("2", "4")}, python={"ignore_prompts": True}),
        "solutions/prompts/asks.py": "print(2 * int(input('A number, please: ')))",
        **problem("nodes", {"one": ([[1, 2]], [1])}, HEAD),
        "solutions/nodes/own.py": OWN_NODES,
    }
    found = results(Workspace(tmp_path_factory.mktemp("settings")).write(files))
    return {f"{name}/{solution}": result for (name, solution, _), result in found.items()}


@pytest.mark.parametrize(
    ("solution", "verdict", "message"),
    [
        ("leetcode/pasted.py", "AC", ""),
        ("add/absent.py", "CE", "there is no function add"),
        ("usual/pasted.py", "RE", "name 'cache' is not defined"),
        ("bare/typed.py", "RE", "name 'Optional' is not defined"),
        ("usual/noisy.py", "RE", "EOFError"),
        ("usual/retries.py", "RE", "a loop kept retrying; top-level code read input"),
        ("usual/polls.py", "RE", "a loop kept retrying; top-level code read input"),
        ("usual/peeks.py", "AC", ""),
        ("usual/rewraps.py", "AC", ""),
        ("usual/tables.py", "AC", ""),
        ("lenient/noisy.py", "AC", ""),
        ("lenient/wrong.py", "WA", "the statement at line 3 failed, and was skipped: NameError"),
        ("prompts/asks.py", "AC", ""),
        ("nodes/own.py", "AC", ""),
    ],
)
def test_verdicts(judged, solution, verdict, message):
    assert judged[solution].verdict == verdict, judged[solution]
    assert message in judged[solution].message


def test_the_prelude_loads_only_what_a_file_uses():
    source = b"def f(mean, random): return gcd(mean, random)"
    compiled = compile_file("a.py", source, False, PythonSettings(Prelude.LEETCODE))
    assert (compiled.predefined, compiled.imports) == ({"gcd": ("math", "gcd")}, {"math"})
