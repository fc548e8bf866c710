"""The changes that make mutants. These tests run no solution."""

import pytest

from judge.authoring.mutation.constants import constants_of
from judge.authoring.mutation.mutants import mutants_of
from judge.authoring.mutation.search import cover
from judge.model.source import Source, SourceFile
from judge.model.suite import Solution


def changed_lines(name, text, of_values=False):
    reference = Solution("p", "python", Source(SourceFile(name, text.encode())))
    mutants = (it for it in mutants_of(reference) if it.is_of_value == of_values)
    return [" ".join(mutant.new_line.split()) for mutant in mutants]


@pytest.mark.parametrize(
    "name, line, wanted",
    [
        ("a.py", "x = a <= b", ["x = a < b"]),
        ("a.py", "x = min(a, b)", ["x = max(a, b)", "x = (a)", "x = (b)"]),
        ("a.py", "x = a and f(b, c)", ["x = a or f(b, c)", "x = f(b, c)", "x = a"]),
        ("a.py", "x = range(n)", ["x = range(n + 1)", "x = range(n - 1)", "x = range(1, n)"]),
        ("a.py", "x = -a % m", ["x = -a"]),
        ("a.py", "x = a % self.m[k]", ["x = a"]),
        ("a.py", "if(a):pass", ["if True:pass", "if False:pass"]),
        ("a.py", "use = a + b", ["use = a - b"]),
        ("A.java", "@Override int f() { return a + b; }", ["@Override int f() { return a - b; }"]),
        ("a.cpp", "int m = a<b?c:d>e;", ["int m = a<=b?c:d>e;", "int m = a<b?c:d>=e;"]),
        ("a.cpp", "P p(a < b, c > d);", ["P p(a <= b, c > d);", "P p(a < b, c >= d);"]),
        ("a.cpp", "#define ll long long\nint f();", ["#define ll int"]),
        ("a.go", "func f() {\n\tx := y\n\tx++ // z\n\tg(x)\n}", ["// z", ""]),
        ("a.py", "x = 100_000", ["x = 10000"]),
        ("a.cpp", "vector<long long> v;", ["vector<int> v;"]),
        ("a.c", "int *p = &n;", []),
        ("a.c", "for (; go; step()) {}", []),
        ("a.c", "while (go) step();", ["if (go) step();", "while (go) ;"]),
        ("A.java", "int d = Math.abs(e);", ["int d = (e);"]),
        ("a.rs", "fn f<'a>(s: &'a str) { a <= b }", ["fn f<'a>(s: &'a str) { a < b }"]),
        ("a.js", "if (a) {}", ["if (1 == 1) {}", "if (1 == 0) {}"]),
    ],
)
def test_a_line_gets_the_slips_that_suit_it(name, line, wanted):
    assert changed_lines(name, line) == wanted


@pytest.mark.parametrize(
    "name, text",
    [
        ("a.py", 'from a import *\nx = "1 < 2"  # 3 < 4\n"""\n5 < 6\n"""\n'),
        ("a.js", "const s = `1 <\n2`, t = 'a + 1';"),
        ("a.cpp", "#include <a1>\nauto s = \"1 < 2\"; // 3 < 4\n/* 5\n< 6 */ char c = '1';"),
    ],
)
def test_strings_comments_and_imports_are_left_alone(name, text):
    assert changed_lines(name, text) == []


def test_python_mishandles_the_values_that_it_reads():
    text = "def f(xs, k=K):\n for x in xs:\n  self.n += x.size\n  xs.sort()"
    assert changed_lines("a.py", text, of_values=True) == [
        "for x in xs[:-1]:",
        "for x in xs[-6:]:",
        "for x in (xs + xs[-1:]):",
        "for x in list(dict.fromkeys(xs)):",
        "for x in (xs * 2 if len(xs) == 1 else xs):",
        "self.n += (x.size or 1)",
        *(f"self.n += (x.size - (x.size == {odd}))" for odd in (1, 3, 5)),
        *(f"self.n += (x.size + (x.size == {even}))" for even in (2, 4, 6)),
        *(f"self.n += (x.size + (x.size {far}))" for far in ("< 0", "> 10", "> 100", "> 1000")),
    ]


@pytest.mark.parametrize(
    "text, line, is_made",
    [
        ("def f(id):\n return id", "return (id or 1)", True),
        ("min, max = 0, 1\nprint(min)", "print((min or 1))", True),
        ("for sum in a:\n print(sum)", "print((sum or 1))", True),
        ("a: int = 0\nb = map(int, c)", "b = map((int or 1), c)", False),
        ("def f(a):\n return max(g(a), a)", "return (max(g(a), a) or 1)", True),
        ("def f(a):\n return max(f(a), a)", "return (max(f(a), a) or 1)", False),
        ("def f(a:\n pass)\nprint(a)", "print((a or 1))", True),
    ],
)
def test_a_variable_named_like_a_builtin_is_mishandled_but_a_recursion_is_not(text, line, is_made):
    assert (line in changed_lines("a.py", text, of_values=True)) == is_made


def test_a_type_is_narrowed_in_all_its_uses_too():
    assert changed_lines("a.c", "long a; long b;")[-1] == "int a; int b;"


def test_a_mutant_knows_its_line_in_a_file_from_windows():
    source = Source(SourceFile("a.py", b"# \xe9\r\n\r\nx = a < b\r\n"))
    mutant, *_ = mutants_of(Solution("p", "python", source))
    assert (mutant.line, mutant.change, mutant.old_line) == (3, "`<=` for `<`", "x = a < b")


def test_a_cover_holds_no_spare_input():
    caught = {"wide": {2, 3, 4, 5}, "left": {1, 2, 3}, "right": {4, 5, 6}}
    assert cover(caught, dict.fromkeys(caught, 1)) == ["left", "right"]


@pytest.mark.parametrize(
    "name, code, present, absent",
    [
        ("a.py", "x = 2**31 - 1 if c == '+' else a7  # 99", [2**31, -(2**31), "+"], [1, 7, 99]),
        ("a.py", "x = 1_000, 2**9999, '\\n'", [999, 1000, "1001"], [2**64, "\\n"]),
        ("a.cpp", 'long x = 1LL << 40, y = 1e9; s = "ab";', [2**40, 10**9, "ab"], []),
        ("a.js", """x = ["it's", '"']""", ["it's", '"'], []),
        ("a.rs", "let x = (0xFF, 26usize, 1_000i64, _77);", [255, 26, 1000], [77]),
        ("a.py", '''"""Doc."""\nx = "caf\udce9"''', [], ["Doc.", '""Doc.""', "caf\udce9"]),
    ],
)
def test_constants(name, code, present, absent):
    data = code.encode(errors="surrogateescape")
    found = constants_of(Solution("p", "python", Source(SourceFile(name, data))))
    assert set(found) >= set(present) and set(found).isdisjoint(absent)


def test_a_function_on_one_line_has_the_same_mutants_of_values():
    header, body = "def f(a: int, b=[1][0:]) -> int:", "return a + 1"
    changed = changed_lines("a.py", f"{header}\n {body}", of_values=True)
    assert changed
    assert changed_lines("a.py", f"{header} {body}", of_values=True) == [
        f"{header} {line}" for line in changed
    ]
