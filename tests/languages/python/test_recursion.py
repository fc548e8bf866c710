"""Deep recursion that passes through C, which Python caps from 3.12 on."""

import pytest

from judge.languages.python.compiling import compile_file
from judge.model.settings import PythonSettings
from tests.languages.judged import judge_each

MEMOISED = """
import functools, threading
@functools.lru_cache(None)
def depth(left):
    return left and 1 + depth(left - 1)
"""
DEEP = {
    "memoised.py": f"{MEMOISED}print(depth(100_000))",
    "in_a_thread.py": f"""{MEMOISED}
threading.stack_size(1 << 28)
threading.Thread(target=lambda: print(depth(100_000))).start()
""",
    "through_sum.py": """
def size(left):
    return 4 + sum(size(child) for child in [left - 1] if child)
print(size(25_000))
""",
    "missing_keys.py": """
class Depths(dict):
    def __missing__(self, left):
        return 2 + self[left - 1]
print(Depths({0: 0})[50_000])
""",
}
CHAIN = """
class Node:
    def __init__(self, rest): self.rest = rest
def build():
    head = None
    for _ in range(500_000): head = Node(head)
    print(100_000)
"""
CHAINS = {
    "chain.py": f"{CHAIN}build()",
    "chain_in_a_thread.py": f"{MEMOISED}{CHAIN}threading.Thread(target=build).start()",
}


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    return judge_each(tmp_path_factory.mktemp("recursion"), DEEP | CHAINS, None, ("", "100000"))


@pytest.mark.parametrize("name", DEEP | CHAINS)
def test_it_is_accepted(judged, name):
    assert judged[name].verdict == "AC", judged[name]


def test_freeing_a_long_chain_takes_little_stack(judged):
    assert judged["chain.py"].memory_mb < 60


@pytest.mark.parametrize(
    ("source", "may_recurse"),
    [
        ("def f(n): return g(n)\ndef g(n): return abs(n)", False),
        (CHAIN, False),
        ("def f(n): return g(n)\ndef g(n): return max(map(f, n))", True),
        ("class A:\n def f(self): return any(it.f() for it in self.rest)", True),
        ("class A:\n def __init__(self, n): self.rest = A(n - 1)", True),
        ("f = lambda n: sum(map(f, n))", True),
        ("def step(n): return memo(n - 1)\nmemo = functools.cache(step)", True),
    ],
)
def test_what_may_recurse(source, may_recurse):
    assert compile_file("a.py", source.encode(), True, PythonSettings()).may_recurse == may_recurse
