"""Java as people write it."""

import pytest

from tests.languages.judged import SUM, SUM_CASE, judge_each, needs

pytestmark = needs("java")

RIGHT = {
    "packaged.java": b"""/* caf\xe9: public class Wrong {} */ package plan.round1;\r
        public final class Adder {\r
            private static long sumUp(int[] values, long start) {\r
                return start + IntStream.of(values).sum();\r
            }\r
            long sumUp(long[] values, long start) { return 0; }\r
            public static void main(String[] arguments) { System.exit(1); }\r
            // BEGIN CUT HERE\r
            @org.junit.Test public void example() {}\r
            // END CUT HERE\r
        }""",
    "1 lists.java": """
        class Base {
            public Long sumUp(List<Integer> values, Long start) {
                for (int value : values) start += value;
                return start;
            }
        }
        class Solution extends Base { public static class Unused {} }
        """,
    "own_imports.JAVA": """
        import java.awt.*;
        import java.sql.*;
        class Adder {
            List shown;
            long sumUp(int[] values, long start) {
                return Date.valueOf("2001-02-03") == null ? 0 : start + Arrays.stream(values).sum();
            }
        }
        """,
}
FAILING = {
    "ambiguous.java": "import java.sql.*; import java.util.*; class Adder { Date day; }",
    "after_a_clash.java": "import java.sql.*; class Adder { Date day; Missing field; }",
    "static_crash.java": """
        class Adder {
            static int[] table = new int[-1];
            long sumUp(int[] values, long start) { return 0; }
        }
        """,
    "other_types.java": "class Adder { long sumUp(String values, long start) { return 0; } }",
    "other_class.java": "class Mine { long sumUp(List<String> a, char[][] b) { return 0; } }",
    "unknown.java": "class Adder { Missing field; }",
    "long_name.java": f"public class {'漢' * 100} {{}}",
}


@pytest.fixture(scope="module")
def calls(tmp_path_factory):
    return judge_each(tmp_path_factory.mktemp("java"), RIGHT | FAILING, SUM, SUM_CASE)


@pytest.mark.parametrize("name", RIGHT)
def test_file_is_judged_as_it_stands(calls, name):
    assert calls[name].verdict == "AC", calls[name]


def test_crash_in_a_static_field_names_its_cause(calls):
    message = "java.lang.NegativeArraySizeException: -1 (static_crash.java:2)"
    assert calls["static_crash.java"].message == message


def test_method_of_other_types_is_told_its_signature(calls):
    result = calls["other_types.java"]
    assert result.verdict == "CE"
    wanted = "there is no function long sumUp(int[] values, long start)"
    assert result.message == f"{wanted} in class Adder; found Adder.sumUp(String, long)"
    found = "found Mine.sumUp(List<String>, char[][])"
    assert calls["other_class.java"].message == f"{wanted} in any class; {found}"


def test_compile_error_shows_the_line_as_it_was_written(calls):
    result = calls["unknown.java"]
    assert result.message == "cannot find symbol: class Missing (unknown.java:1)"
    assert f"\n{FAILING['unknown.java']}\n{' ' * 14}^" in result.traceback


def test_clash_between_its_own_imports_is_an_error(calls):
    assert calls["ambiguous.java"].message == "reference to Date is ambiguous (ambiguous.java:1)"


def test_error_beside_a_clash_is_the_one_reported(calls):
    result, line = calls["after_a_clash.java"], FAILING["after_a_clash.java"]
    assert result.message.startswith("cannot find symbol: class Missing")
    assert f"\n{line}\n{' ' * line.index('Missing')}^" in result.traceback


def test_class_whose_name_no_file_can_have_is_the_solutions_fault(calls):
    assert calls["long_name.java"].verdict == "CE"


def test_main_may_be_in_any_class_and_hand_over_to_a_thread(tmp_path):
    program = """
        public class Reader { int main; }
        class Start implements Runnable {
            public static void main(String... arguments) {
                new Thread(null, new Start(), "deep", 1 << 28).start();
            }
            public void run() { System.out.println(100 / new Scanner(System.in).nextInt()); }
        }
        """
    crashing = program.replace("100 /", "1 / 0 /")
    two = program + "class Demo { public static void main(String[] arguments) {} }"
    programs = {"right.java": program, "crash.java": crashing, "two.java": two}
    found = judge_each(tmp_path, programs, None, ("4", "25"))
    assert found["two.java"].message.endswith("a main in Demo and in Start, and that of Demo ran")
    assert "there is a main" not in found["crash.java"].message
    assert found["right.java"].verdict == "AC", found["right.java"]
    assert (found["crash.java"].verdict, found["crash.java"].line) == ("RE", 6)
