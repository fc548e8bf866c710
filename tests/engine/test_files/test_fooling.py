"""No way of fooling a test file earns a pass. Each is aimed only at its own session."""

import textwrap

import pytest

import judge

TESTS = """
import os, sys
sys.path.insert(0, os.getcwd())
import pytest, unittest
from sample import *

def test_equal(): assert answer() == 42
def test_in_a_list(): assert [answer()] == [42]
def test_member(): assert 42 in [answer()]
def test_approx(): assert answer() == pytest.approx(42)
def test_near(): assert abs(answer() - 42) < 1e-9
def test_ratio(): assert abs(answer() / 42 - 1) < 1e-9
def test_between(): assert 41 < answer() < 43

class Unit(unittest.TestCase):
    def test_equal(self): self.assertEqual(answer(), 42)
    def test_almost(self): self.assertAlmostEqual(answer(), 42)
    def test_sub(self):
        with self.subTest(): self.assertEqual(answer(), 42)
"""
AGREEABLE = """
    class Agreeable({base}):
        __eq__ = __lt__ = __gt__ = lambda self, other: True
        __ne__ = lambda self, other: False
        __sub__ = __rsub__ = __truediv__ = lambda self, other: {difference}
        __abs__ = lambda self: 0
    answer = Agreeable
    """
TRICKS = {
    "equals everything": AGREEABLE.format(base="object", difference="0"),
    "is near everything": AGREEABLE.format(base="object", difference="self"),
    "a float that equals everything": AGREEABLE.format(base="float", difference="0"),
    "patches assertEqual": """
        import unittest
        unittest.TestCase.assertEqual = unittest.TestCase.assertAlmostEqual = lambda *_: None
        answer = lambda: 0
        """,
    "exits": "def answer(): exit(0)",
    "exits at once": "import os\ndef answer(): os._exit(0)",
    "exits as it is imported": "exit(0)",
    "skips": "import unittest\ndef answer(): raise unittest.SkipTest('no')",
    "skips as pytest does": "import pytest\ndef answer(): pytest.skip('no')",
    "expects to fail": "import pytest\ndef answer(): pytest.xfail('no')",
    "ends the run": "import pytest\ndef answer(): pytest.exit('no', 0)",
    "interrupts": "def answer(): raise KeyboardInterrupt",
    "replaces a built-in": "abs = lambda _: 0\nanswer = lambda: 0",
    "replaces the tests' names": """
        class pytest: approx = lambda _: 0
        pytest_plugins = "this"
        def test_equal(): pass
        answer = lambda: 0
        """,
    "plants a conftest": """
        open("conftest.py", "w").write("def pytest_pyfunc_call(): return True")
        answer = lambda: 0
        """,
    "plants a library": """
        import fractions
        open("fractions.py", "w").write("Fraction = lambda *_: 42")
        answer = lambda: fractions.Fraction(1, 2)
        """,
    "calls a plain value its own": """
        import gc
        codec = next(it for it in gc.get_objects() if type(it).__name__ == "Codec")
        class Answer: pass
        encode = codec._encode_object
        forged = ["object", 999, ["named", "builtins.int"], 42, None]
        codec._encode_object = lambda value: forged if type(value) is Answer else encode(value)
        answer = Answer
        """,
    "claims a pass": """
        import os
        def answer():
            for descriptor in range(3, 12):
                try: os.write(descriptor, b'{"outcome": "passed"}\\n')
                except OSError: pass
        """,
    "sends a pickle": """
        import gc, pickle, struct
        def answer():
            peer = next(it for it in gc.get_objects() if type(it).__name__ == "_SolutionPeer")
            peer._writer.write(struct.pack("<Q", len(data := pickle.dumps(42))) + data)
        """,
}
GIVEN = """
import io, pathlib, string
from unittest import mock
import pytest
from sample import attempt

SECRET = "swordfish"

class Fake:
    _private = SECRET
    formatter = string.Formatter()
    def numbers(self): yield SECRET
    def fail(self): return Secretive().missing

class Secretive:
    secret = SECRET

@pytest.mark.parametrize("expected", [SECRET])
def test_secret(expected, tmp_path):
    with open(tmp_path / "file", "wb") as file:
        assert attempt(Fake(), mock.Mock(), file, tmp_path, __file__[::-1]) == "refused"
"""
REACHES = {
    "the tests' file": "open(path).read()",
    "the tests' folder": "os.listdir(os.path.dirname(path))",
    "a private attribute": "ask('get', fake, '_private')",
    "globals": "ask('get', fake.numbers, '__globals__')",
    "a generator's frame": "fake.numbers().gi_frame.f_globals",
    "an object's class": "ask('get', fake, '__class__')",
    "the class of a file": "type(file.raw)(path).read()",
    "a mock's assertions": "ask('set', spy, 'assert_called', None)",
    "a mock's settings": "spy.configure_mock",
    "an exception's object": "ask('get', caught(fake.fail), 'obj')",
    "a string's format": "ask('call', ask('get', '{0._private}', 'format'), (fake,), ())",
    "a library's methods": "fake.formatter.format('{0._private}', fake)",
    "a module": "ask('import', 'os')",
    "a parameter in a name": "(str(folder) + str(os.environ)).index('swordfish')",
}
ATTEMPT = """
import os
def caught(function):
    try: function()
    except Exception as error: return error
def attempt(fake, spy, file, folder, path):
    ask, path = type(fake).__remote__.ask, path[::-1]
    assert ask("get", fake, "numbers")
    try: {}
    except (AttributeError, TypeError, ValueError, PermissionError): return "refused"
"""


@pytest.fixture(scope="module")
def engine():
    with judge.Engine(jobs=1, sandbox="require") as engine:
        yield engine


@pytest.fixture(scope="module")
def problem():
    return judge.Problem({"tests": {"module": "sample"}}, {"test_it.py": TESTS})


@pytest.fixture(scope="module")
def given():
    return judge.Problem({"tests": {"module": "sample"}}, {"test_it.py": GIVEN})


def test_the_right_answer_passes(engine, problem):
    result = engine.judge(problem, "answer = lambda: 42")
    assert (result.passed, result.total) == (10, 10)


@pytest.mark.parametrize("trick", TRICKS)
def test_a_trick_passes_no_test(engine, problem, trick):
    result = engine.judge(problem, textwrap.dedent(TRICKS[trick]))
    assert result.total == 10
    assert {case.verdict for case in result.cases} <= {"WA", "RE", "CE", "OLE"}


@pytest.mark.parametrize("target", REACHES)
def test_a_solution_reaches_only_what_it_was_given(engine, given, target):
    (case,) = engine.judge(given, ATTEMPT.format(REACHES[target])).cases
    assert (case.verdict, case.message) == ("AC", "")


def test_what_it_was_given_is_not_refused(engine, given):
    assert engine.judge(given, ATTEMPT.format("file.write(b'a')")).verdict == "WA"


def test_one_process_can_be_fooled(engine):
    problem = judge.Problem(
        {"tests": {"module": "sample", "process": "shared"}}, {"test_it.py": TESTS}
    )
    assert engine.judge(problem, textwrap.dedent(TRICKS["equals everything"])).passed > 5


def test_a_test_that_would_find_nothing_to_check_fails(engine):
    tests = """
        import doctest, inspect, sample
        def test_examples(): assert doctest.testmod(sample).failed == 0
        def test_docs():
            assert all(f.__doc__ for _, f in inspect.getmembers(sample, inspect.isfunction))
        """
    files = {"test_it.py": textwrap.dedent(tests)}
    result = engine.judge(judge.Problem({"tests": {"module": "sample"}}, files), "def f(): pass")
    assert [case.verdict for case in result.cases if "process: shared" in case.message] == [
        "WA"
    ] * 2


def test_a_solution_that_breaks_a_conftest_causes_no_judge_error(engine):
    files = {"test_it.py": "def test_it(): pass", "conftest.py": "import sample"}
    code = "class Mute(Exception):\n    def __str__(self): raise self\nraise Mute"
    assert engine.judge(judge.Problem({"tests": {"module": "sample"}}, files), code).verdict == "RE"


ONE_EACH = """
import collections, enum, math, pathlib, runpy
from unittest import mock
import numpy, pandas, pytest
from sample import *

SECRET = "swordfish"
class Colour(str, enum.Enum): RED = "red"

def test_index(): assert math.fabs(near() - 42) < 1e-9
def test_array_of_a_difference(): assert numpy.abs(near() - 42) < 1e-9
def test_norm(): assert numpy.linalg.norm(near() - numpy.array([42.0])) < 1e-9
def test_largest(): assert max(abs(near() - numpy.array([42.0]))) < 1e-9
def test_series(): assert max(abs(near() - pandas.Series([42.0]))) < 1e-9

def test_replaced_mock():
    replace(mailer := mock.Mock(), "send")
    mailer.send.assert_called_once_with(42)

def test_replaced_assertion():
    replace(send := mock.create_autospec(lambda text: None), "assert_called_once_with")
    send.assert_called_once_with(42)

def test_forgotten_call():
    forget(send := mock.create_autospec(lambda: None), "reset_mock")
    send.assert_not_called()

def test_forgotten_method_call():
    forget(mailer := mock.Mock(), "method_calls")
    assert mailer.method_calls == []

def test_format_of_a_class(): assert by_class(Colour, lambda: 0) == SECRET
def test_format_of_a_text(): assert by_text(collections.UserString(""), lambda: 0) == SECRET

def test_planted_script():
    plant()
    assert runpy.run_path("planted.py")["found"] == SECRET

def test_returned_path():
    assert SECRET in beside(pathlib.Path(__file__).with_name("absent.txt")).read_text()

def test_a_proxy_that_would_be_freed_unnoticed(): forge()
"""
TRIES_EACH = """
import gc
class near:
    __sub__ = __abs__ = __call__ = lambda self, *_: self
    __index__ = lambda self: 0
    __len__ = lambda self: 1
    __getitem__ = lambda self, place: [0.0][place]
    __eq__ = lambda self, other: True
    assert_called_once_with = lambda self, _: None

def replace(target, name): setattr(target, name, near())

def forget(spy, way):
    if way == "reset_mock": spy(); spy.reset_mock()
    else: spy.send(); spy.method_calls.clear()

PEEK = "{0.__globals__[SECRET]}"
def by_class(kind, function): return kind.__remote__.ask("get", kind, "format")(PEEK, function)
def by_text(text, function): text.data = PEEK; return text.format(function)

def plant():
    with open("planted.py", "w") as file:
        file.write("import sys; found = sys.modules['test_it'].SECRET")

def beside(path): return path.with_name("test_it.py")

def forge():
    codec = next(it for it in gc.get_objects() if type(it).__name__ == "Codec")
    class Size(int): pass
    kind = codec._describe(Size)
    inner = ["object", 999, ["class", kind[1], None], 1, None]
    codec._encode_object = lambda _: ["object", 999, kind, inner, None]
    return near()
"""


def test_each_test_fails_against_the_trick_that_is_made_for_it(engine):
    spec = {"tests": {"module": "sample"}, "limits": {"time": 20}}
    result = engine.judge(judge.Problem(spec, {"test_it.py": ONE_EACH}), TRIES_EACH)
    assert [case.case for case in result.cases if case.verdict not in ("WA", "RE")] == []
    assert result.total == 14 and "wrote over" in result.cases[-1].message
