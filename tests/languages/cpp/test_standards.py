"""Programs that only some standard of C++ or C accepts, and what finding it costs."""

import pytest

from judge.languages.cpp.language import LANGUAGE
from judge.languages.native.standards import Attempts
from judge.model.source import Source, SourceFile
from tests.languages.judged import judge_each, needs

STDIO = "#include <stdio.h>\n"
RIGHT = {
    "98.c++": STDIO + 'int nullptr = 7; int main() { auto int n = nullptr; printf("%d", n); }',
    "11.CPP": """
        #include <cstdio>
        #include <tuple>
        using namespace std;
        int index_sequence = 7;
        int main() { printf("%d", get<0>(make_tuple(index_sequence))); }
        """,
    "14.cpp": """
        #include <cstddef>
        #include <cstdio>
        using namespace std;
        int byte = 7;
        int main() { printf("%d", [](auto n) { return n; }(byte)); }
        """,
    "17.cpp": """
        #include <cstdio>
        #include <optional>
        struct Point { Point() = default; int x = 0, y = 0; };
        int main() { printf("%d", std::optional<int>(Point{3, 7}.y).value()); }
        """,
    "23.cpp": """
        #include <cstdio>
        #include <utility>
        enum class Day { last = 7 };
        int main() { printf("%d", std::to_underlying(Day::last)); }
        """,
    "iso.cpp": STDIO + 'int main() { int linux = 7; printf("%d", linux); }',
    "iso.c": STDIO + 'int getline(void) { return 7; } int main() { printf("%d", getline()); }',
    "89.c": STDIO + 'int restrict = 7; int main() { printf("%d", restrict); return 0; }',
    "inline.c": """
        inline int steps(int n) { return n < 2 ? n : steps(n - 1) + steps(n - 2); }
        int main() { int (*volatile call)(int) = steps; printf("%d", call(5) + 2); }
        """,
    # A libstdc++ that was built for an old glibc, as conda's is, starts its threads so.
    "weak_threads.c": """
        #include <pthread.h>
        #pragma weak pthread_create
        #pragma weak pthread_join
        void *say(void *unused) { puts("7"); return unused; }
        int main() { pthread_t it; pthread_create(&it, 0, say, 0); pthread_join(it, 0); }
        """,
}
TYPO = "int constexpr;\nint main() { return misspelt; }"


@pytest.fixture(scope="module")
def judged(tmp_path_factory):
    programs = RIGHT | {"typo.cpp": TYPO, "header.cpp": '#include "my_debugging.h"'}
    return judge_each(tmp_path_factory.mktemp("standards"), programs, None, ("", "7"))


@needs("cpp")
@needs("c")
class TestJudged:
    @pytest.mark.parametrize("name", RIGHT)
    def test_program_is_accepted(self, judged, name):
        assert judged[name].verdict == "AC", judged[name]

    def test_old_program_is_told_of_its_real_error(self, judged):
        assert (judged["typo.cpp"].verdict, judged["typo.cpp"].line) == ("CE", 2)

    def test_missing_header_is_told_where_headers_go(self, judged):
        assert "an absolute folder that -I names" in judged["header.cpp"].message

    def test_chosen_standard_is_the_only_one(self, tmp_path):
        programs = {name: RIGHT[name] for name in ("98.c++", "23.cpp")}
        flags = {"CXXFLAGS": "-std=c++98 -fsanitize=address"}
        found = judge_each(tmp_path, programs, None, ("", "7"), flags)
        assert found["98.c++"].verdict == "AC", found["98.c++"]
        assert "compiled as c++98, as $CXXFLAGS asks" in found["23.cpp"].message


@pytest.mark.parametrize(
    ("errors", "tried"),
    [
        (dict.fromkeys(["2a", "14", "98"], "expected ';'"), "2a 14 98"),
        (dict.fromkeys(["2a", "14", "98", "2b"], "no match"), "2a 14 98 2b"),
        ({"2a": "'misspelt' was not declared in this scope"}, "2a"),
        ({"2a": "'S' has no member named 'contains'"}, "2a 2b"),
        ({"2a": "no match"}, "2a 14 17"),
        (dict.fromkeys(["2a", "14"], "'x' is ambiguous"), "2a 14 98 11"),
    ],
)
def test_only_standards_that_could_help_are_tried(errors, tried):
    made = []

    def compile_(standard, *_):
        made.append(standard[-2:])
        return f"a.cpp:1:1: error: {errors[made[-1]]}" if made[-1] in errors else ""

    def preprocess(standard):
        return "misspelt; s.contains();" + "bool contains();" * (standard == "gnu++2b")

    Attempts("c++", None, compile_, preprocess).succeed_otherwise()
    assert " ".join(made) == tried


@needs("cpp")
def test_a_compiler_that_lacks_explicit_this_is_said_to_be_too_old():
    errors = "a.cpp:3:21: error: expected identifier before 'this'\n"
    error = LANGUAGE.error(errors, Source(SourceFile("a.cpp", b"")))
    assert (error.line, "set $CXX to GCC 14" in error.message) == (3, True)


@needs("cpp")
def test_what_gcc_has_not_implemented_is_named_with_its_line():
    errors = "a.cpp: In lambda function:\na.cpp:25:54: sorry, unimplemented: capture of an array\n"
    error = LANGUAGE.error(errors, Source(SourceFile("a.cpp", b"")))
    assert (error.line, error.message) == (25, "capture of an array")
