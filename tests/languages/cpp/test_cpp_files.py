"""C++ and C as people write them."""

import shutil

import pytest

from tests.languages.judged import SUM, SUM_CASE, judge_each, needs, problem, results
from tests.workspaces import Workspace

pytestmark = needs("cpp")

RIGHT = {
    "no_includes.cpp": """
        class Solution {
        public:
            long long sumUp(vector<int>& values, long long start) {
                return accumulate(values.begin(), values.end(), start);
            }
        };
        """,
    "plugin.cc": """
        // BEGIN CUT HERE
        The statement, which isn't C++.
        #include "my_debugging.h"
        // END CUT HERE
        #line 500 "Adder.cpp"
        #include <vector>
        using namespace std;
        #define int long long
        #define value )(
        template <int N> struct Table { static vector<int> zeros; };
        template <int N> vector<int> Table<N>::zeros(N);
        class Adder {
            char unused[1 << 30];
        public:
            int sumUp(vector <int> values, int start);
        };
        int Adder::sumUp(vector <int> values, int start) {
            for (int each : values) start += each + Table<3>::zeros.at(2);
            return start;
        }
        signed main() { __builtin_trap(); }
        """,
    "overloads.cpp": """
        #include <vector>
        // class Adder { long sumUp(); };
        struct Base {
            static long sumUp(const std::vector<int> &values, long start, unsigned at) {
                return at == values.size() ? start : sumUp(values, start + values[at], at + 1);
            }
            long sumUp(const std::vector<int> &values, long start) const {
                return sumUp(values, start, 0);
            }
        };
        struct Solution final : Base {};
        """,
    "unnamed_namespace.cpp": """
        #include <vector>
        namespace {
        long sumUp(std::vector<int> values, long start) { return start + 2 * values.back(); }
        }
        """,
    "includes_itself.cpp": """
        #if !__INCLUDE_LEVEL__
        #include __FILE__
        long sumUp(std::vector<int> values, long start) { return start + 2 * values.back(); }
        #else
        #include <vector>
        #endif // The file ends in a continued comment. \\""",
    "from_2012.cpp": b"""
        #include <vector> // caf\xe9\r
        using namespace std;\r
        int size, data, y1, pause, raise;\r
        long long sum_up(vector<int> values, long long start) {\r
            size = values.size();\r
            for (register int i = 0; i < size; i++) start += values[i];\r
            return start;\r
        }""",
    "from_2004.C": """
        #include <algorithm>
        #include <vector>
        using namespace std;
        long prev, begin;
        long sumUp(const vector<int> &values, long start) {
            prev = values[2];
            begin = start;
            return begin + 2 * prev;
        }
        """,
}
FAILING = {
    "needs_arguments.cpp": """
        #include <vector>
        struct Adder { Adder(int); long sumUp(std::vector<int> values, long start); };
        """,
    "throws.cpp": """
        #include <vector>
        long sumUp(std::vector<int> values, long start) {
            return values.at(start);
        }
        """,
    "refused.cpp": """
        #include <vector>
        long sumUp(std::vector<int> values, long start) {
            return (long)new char[start << 10];
        }
        """,
    "prints.cpp": "#include <vector>\nvoid sumUp(std::vector<int> values, long start) {}",
    "private.cpp": """
        #include <vector>
        class Adder { long sumUp(std::vector<int> values, long start) { return 0; } };
        """,
    "unclosed.cpp": "struct Adder { long sumUp(int *values, long start) { return 0; };",
    "in_template.cpp": """
        #include <vector>
        struct Odd { Odd(int); };
        std::vector<Odd> odds(3);
        """,
}


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    return judge_each(tmp_path_factory.mktemp("cpp"), RIGHT | FAILING, SUM, SUM_CASE)


@pytest.mark.parametrize("name", RIGHT)
def test_file_is_judged_as_it_stands(calls, name):
    assert calls[name].verdict == "AC", calls[name]


def test_uncaught_exception_is_named(calls):
    result = calls["throws.cpp"]
    assert (result.verdict, result.message[:19]) == ("RE", "std::out_of_range: ")
    assert result.line == (3 if shutil.which("addr2line") else None)


def test_refused_allocation_is_over_the_memory_limit(calls):
    assert calls["refused.cpp"].verdict == "MLE"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("private.cpp", "the method is private, so put `public:` before it"),
        ("prints.cpp", "it returns nothing, so return the answer instead of printing it"),
        ("needs_arguments.cpp", "the class has no public constructor without arguments"),
    ],
)
def test_function_that_cannot_be_called_is_told_its_signature_and_why(calls, name, cause):
    wanted = f"cannot be called as long long sumUp(vector<int> values, long long start): {cause}"
    assert (calls[name].verdict, calls[name].message) == ("CE", wanted)


def test_unclosed_class_is_not_taken_for_a_wrong_signature(calls):
    assert ("'}'" in calls["unclosed.cpp"].message, calls["unclosed.cpp"].line) == (True, 1)


def test_error_inside_the_library_points_at_the_line_that_caused_it(calls):
    assert (calls["in_template.cpp"].verdict, calls["in_template.cpp"].line) == ("CE", 3)


@needs("c")
def test_programs(tmp_path):
    programs = {
        "own_write.c": "write(n) { putchar('0' + n); }\nmain() { write(7); }",
        "no_main.c": "int seven = 7;",
        "far_line.c": "#error far_line.c:" + "9" * 5000,
        "undefined.c": "int seven(void);\nint main(void) {\n  return seven();\n}",
        "null.c": "#include <stdlib.h>\nint main() { *(volatile char *)malloc(1L << 50) = 1; }",
    }
    found = judge_each(tmp_path, programs, None, ("", "7"))
    verdicts = {name: result.verdict for name, result in found.items()}
    assert verdicts == {
        "own_write.c": "AC",
        "no_main.c": "CE",
        "far_line.c": "CE",
        "undefined.c": "CE",
        "null.c": "MLE",
    }
    assert found["no_main.c"].message.startswith("there is no function main; if another")
    assert found["far_line.c"].line == 1
    assert "seven" in found["undefined.c"].message


def test_cpp_programs(tmp_path):
    programs = {
        "itself.cpp": """
            #if __INCLUDE_LEVEL__
            #include <cstdio>
            #else
            #include __FILE__
            int main() { std::puts("7"); }
            #endif
            """,
        "long_name.cpp": f"int absent();\nint {'f' * 300}() {{ return absent(); }}",
    }
    found = judge_each(tmp_path, programs, None, ("", "7"))
    assert found["itself.cpp"].verdict == "AC", found["itself.cpp"]
    assert (found["long_name.cpp"].verdict, found["long_name.cpp"].line) == ("CE", 2)
    assert "absent" in found["long_name.cpp"].message


@needs("c")
def test_werror_fails_a_solution_for_its_own_warnings_only(tmp_path):
    function = {"name": "first", "params": {"head": "ListNode"}, "returns": "int"}
    files = problem("call", {"one": ([[7]], 7)}, function) | problem("io", {"one": ("", "7")})
    files |= {
        "solutions/call/clean.cpp": "int first(ListNode *head) { return head->val; }",
        "solutions/call/unused.cpp": "int first(ListNode *) {\n  int spare;\n  return 7;\n}",
        "solutions/io/clean.c": '#include <stdio.h>\nint main(void) { puts("7"); }',
        "solutions/io/undeclared.c": 'int main(void) { return puts("7") < 0; }',
        # C++14 would accept this without a warning.
        "solutions/io/old.cpp": "int main() { register int n = 0; return n; }",
    }
    flags = dict.fromkeys(["CFLAGS", "CXXFLAGS"], "-Wall -Wextra -Wshadow -Wconversion -Werror")
    found = results(Workspace(tmp_path).write(files), flags)
    assert {name: (result.verdict, result.line) for (_, name, _), result in found.items()} == {
        "clean.cpp": ("AC", None),
        "unused.cpp": ("CE", 2),
        "clean.c": ("AC", None),
        "undeclared.c": ("CE", 1),
        "old.cpp": ("CE", 1),
    }


def test_floating_point_parameters_round_their_arguments(workspace):
    function = {"name": "f", "params": {"by": "double[]", "n": "long"}, "returns": "double"}
    files = problem(
        "p", {"one": ([[0.3], 10**17 + 1], 3e16)}, function, compare={"tolerance": 1e-5}
    )
    files["solutions/p/a.cpp"] = """
        #include <vector>
        double f(std::vector<float> by, double n) { return by[0] * n; }
        """
    assert [result.verdict for result in results(workspace.write(files)).values()] == ["AC"]
