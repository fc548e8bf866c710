"""Tests see a solution in another process as they would see one in their own."""

import pytest

import judge

SOLUTION = """
"A sample."
import collections, dataclasses, enum, json, os, sys, threading
import numpy

echo = lambda value: value
LIMIT = 3

def sort(items): items.sort()
def fill(table): table["a"].append(1); table["b"] = {2}
def double(array): array *= 2; return array.sum()
def apply(function, *arguments): return function(*arguments)
def parse(text): return json.loads(text)
def greet(): sys.stdout.buffer.write(f"hello {input('name? ')}\\n".encode())
def save(path): path.write_text("saved")
def limit(): return LIMIT
def setting(): return os.environ["SETTING"], sys.argv[1:]
def leave(): sys.exit(4)
def load(path): return open(path).read()

def in_thread(function):
    results = []
    thread = threading.Thread(target=lambda: results.append(function()))
    thread.start(); thread.join()
    return results

def count(stop):
    for n in range(stop):
        if (yield n): return "stopped"

class Overdrawn(ValueError):
    def __init__(self, by):
        super().__init__(f"by {by}")
        self.by, self.origin = by, self

class Account:
    "Holds money."
    def __init__(self, log): self.log, self._balance, self.tags = log, 0, []
    @property
    def balance(self): return self._balance
    def take(self, amount):
        self.log.append(amount)
        if amount > self._balance: raise Overdrawn(amount - self._balance)
    def tag_count(self): return len(self.tags)
    @staticmethod
    def rate(): return 1
    def __enter__(self): return self
    def __exit__(self, kind, error, trace): return kind is KeyError

class Savings(Account): pass

@dataclasses.dataclass(frozen=True, order=True)
class Vector:
    x: int
    def __add__(self, other): return Vector(self.x + other.x)
    def __rmul__(self, factor): return Vector(factor * self.x)
    def __sub__(self, step): return Vector(self.x - step)
    def __len__(self): return self.x

class Colour(enum.Enum):
    RED = 1
    BLUE = 2

class Level(enum.IntEnum):
    LOW = 1

class Stack(list):
    def pop(self): return "own", super().pop()

Point = collections.namedtuple("Point", "x y")
"""
TESTS = """
import copy
import collections, datetime, decimal, fractions, inspect, json, math, pathlib, threading, unittest
from unittest import mock
import numpy, pytest
import sample
from sample import *

VALUES = [
    None, True, 2**200, -0.0, math.inf, "é\\ud83d\\ude00", b"\\xff", 1j, (1, [2]), {1: {2}},
    frozenset({(1, 2)}), range(1, 9, 2), bytearray(b"a"), decimal.Decimal("1.10"),
    fractions.Fraction(1, 3), datetime.datetime(2020, 1, 2, 3, tzinfo=datetime.timezone.utc),
    datetime.timedelta(1), pathlib.Path("a/b"), collections.deque([1], 2),
    collections.Counter("aa"),
    collections.OrderedDict(a=1), collections.defaultdict(list, a=[]), numpy.float32(0.5), int,
]

@pytest.mark.parametrize("value", VALUES, ids=map(str, range(len(VALUES))))
def test_plain_data(value):
    assert type(echo(value)) is type(value) and repr(echo(value)) == repr(value)

def test_changed_arguments():
    items, table, array = [3, 1, 2], {"a": (inner := [])}, numpy.arange(3)
    sort(items); fill(table)
    assert double(array) == 6 and array.tolist() == [0, 2, 4]
    assert (items, inner, table) == ([1, 2, 3], [1], {"a": [1], "b": {2}})
    assert echo(items) is items

def test_cycles_and_depth():
    deep = cycle = []
    for _ in range(20_000): deep = [deep]
    cycle.append(cycle)
    assert echo(cycle) is cycle and echo(deep) is deep

def test_state_that_both_hold():
    account = Account(log := [])
    account.take(0)
    account.tags.append("a")
    assert (log, account.tag_count(), vars(account)["_balance"]) == ([0], 1, 0)

def test_exceptions():
    with pytest.raises(Overdrawn, match="^by 5$") as caught:
        Account([]).take(5)
    assert isinstance(caught.value, ValueError) and caught.value.by == 5
    assert caught.value.origin is caught.value
    with pytest.raises(json.JSONDecodeError) as caught:
        parse("[")
    assert caught.value.pos == 1
    with pytest.raises(SystemExit) as caught:
        leave()
    assert caught.value.code == 4
    with pytest.raises(FileNotFoundError) as caught:
        save(pathlib.Path("no/such"))
    assert type(caught.value) is FileNotFoundError and caught.value.errno == 2

def test_copies():
    account = Account([])
    copy.deepcopy(account).take(0); copy.copy(account).take(-1)
    assert account.log == [-1] and sample.__doc__ == "A sample."

def test_classes():
    savings = Savings([])
    assert isinstance(savings, Account) and type(savings) is Savings and not callable(savings)
    assert (Account.__name__, Account.__doc__, Account.rate()) == ("Account", "Holds money.", 1)
    with pytest.raises(AttributeError):
        savings.balance = 1
    with savings as entered:
        assert entered is savings
        raise KeyError

def test_operators():
    assert 2 * (Vector(1) + Vector(2)) - 1 == Vector(5) != Vector(4)
    assert max([Vector(1), Vector(3)]).x == len(Vector(3)) and repr(Vector(1)) == "Vector(x=1)"
    assert echo({Vector(1): 1, Vector(2): 2})[Vector(2)] == 2

def test_generators():
    assert list(count(3)) == [0, 1, 2] and inspect.isgenerator(numbers := count(3))
    next(numbers)
    with pytest.raises(StopIteration, match="stopped"):
        numbers.send(True)

def test_subclasses_of_plain_types():
    assert Point(1, 2) == (1, 2) and Point(1, 2).y == 2 and Level.LOW == 1 == Level.LOW.value
    assert [colour.name for colour in Colour] == ["RED", "BLUE"] and Colour(1) is Colour["RED"]
    stack = Stack([1, 2])
    assert stack.pop() == ("own", 2) and stack == [1]

def test_callbacks():
    assert apply(lambda n: apply(abs, n), -1) == 1 and in_thread(lambda: 7) == [7]
    error = KeyError("mine")
    with pytest.raises(KeyError) as caught:
        apply(mock.Mock(side_effect=error))
    assert caught.value is error
    Account(log := mock.Mock()).take(0)
    log.append.assert_called_once_with(0)

def test_threads_of_the_tests():
    account = Account(log := [])
    threads = [threading.Thread(target=account.take, args=[0]) for _ in range(20)]
    for thread in threads: thread.start()
    for thread in threads: thread.join()
    assert log == [0] * 20

def test_printing_and_input(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", __import__("io").StringIO("Ada\\n"))
    greet()
    with mock.patch("builtins.input", return_value="Bo"):
        greet()
    assert capsys.readouterr().out == "name? hello Ada\\nhello Bo\\n"

def test_the_folder_and_the_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path); monkeypatch.setenv("SETTING", "on")
    monkeypatch.setattr("sys.argv", ["x", "-v"])
    save(pathlib.Path("out"))
    assert (tmp_path / "out").read_text() == "saved" and setting() == ("on", ["-v"])

def test_patches_of_the_solution(monkeypatch):
    with mock.patch("sample.LIMIT", 9), monkeypatch.context() as patch:
        patch.setattr(Account, "rate", lambda: 2)
        assert (limit(), Account.rate()) == (9, 2)
    assert (sample.limit(), Account([]).rate()) == (3, 1)

def test_a_file_beside_the_tests():
    path = pathlib.Path(__file__).with_name("three.txt")
    assert load(path) == load(str(path)) == "3"

def test_this_file_was_rewritten_only_when_it_was_collected():
    from _pytest.assertion import rewrite
    rewrite.rewrite_asserts.assert_not_called()
    with pytest.raises(AssertionError, match="where 1 = echo"):
        assert echo(1) == 2
    assert inspect.currentframe().f_code.co_filename == __file__

def test_a_fixture_from_conftest(three):
    assert echo(three / 9) == pytest.approx(0.3333333)

class Unit(unittest.TestCase):
    @classmethod
    def setUpClass(cls): cls.account = Account([])
    def test_subtests(self):
        for n in range(3):
            with self.subTest(n=n), self.assertRaisesRegex(Overdrawn, f"by {n + 1}"):
                self.account.take(n + 1)
"""
CONFTEST = """
import pathlib, pytest, sample
from unittest import mock
from _pytest.assertion import rewrite
rewrite.rewrite_asserts = mock.Mock(wraps=rewrite.rewrite_asserts)
@pytest.fixture
def three(): return int((pathlib.Path(__file__).parent / "three.txt").read_text())
"""


def failures_and_total(spec, files, solution):
    with judge.Engine(jobs=1, sandbox="require") as engine:
        result = engine.judge(judge.Problem(spec | {"limits": {"time": 20}}, files), solution)
    failures = [f"{case.case}: {case.message}" for case in result.cases if case.verdict != "AC"]
    return failures, result.total


@pytest.mark.parametrize("process", ["separate", "shared"])
def test_every_test_passes(process):
    files = {"test_all.py": TESTS, "conftest.py": CONFTEST, "three.txt": "3"}
    spec = {"tests": {"module": "sample", "process": process}}
    assert failures_and_total(spec, files, SOLUTION) == ([], 42)


SCRIPT = """
name = input("name? ")
print("hello", name, __name__)
if name == "nobody": raise SystemExit(3)
"""
SCRIPT_TESTS = """
import importlib, pathlib, runpy, sys
import pytest

def reload():
    import greet
    importlib.reload(greet)

def by_its_file():
    import greet
    runpy.run_path(greet.__file__, run_name="again")

@pytest.mark.parametrize(("run", "name"), [
    (lambda: runpy.run_module("greet", run_name="__main__"), "__main__"),
    (lambda: runpy.run_module("greet"), "greet"),
    (lambda: runpy.run_path("greet.py", run_name="__main__"), "__main__"),
    (lambda: runpy.run_path(pathlib.Path(__file__).parent / "greet.py"), "<run_path>"),
    (reload, "greet"),
    (reload, "greet"),
    (by_its_file, "again"),
])
def test_greeting(run, name, monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("builtins.input", lambda prompt: tmp_path.name)
    run()
    assert capsys.readouterr().out.endswith(f"hello {tmp_path.name} {name}\\n")

def test_globals_and_exit():
    assert runpy.run_module("greet", {"input": lambda _: "Ada"})["name"] == "Ada"
    with pytest.raises(SystemExit, match="3"):
        runpy.run_path("greet.py", {"input": lambda _: "nobody"})

def test_other_scripts():
    assert runpy.run_path(pathlib.Path(__file__).with_name("own.py"))["size"] == 1
    assert runpy.run_module("own")["size"] == 1
    with pytest.raises(ModuleNotFoundError, match="'gret' is not installed"):
        runpy.run_module("gret")
"""


@pytest.mark.parametrize("process", ["separate", "shared"])
def test_a_solution_runs_as_a_script(process):
    files = {"test_all.py": SCRIPT_TESTS, "own.py": "size = 1"}
    spec = {"tests": {"module": "greet", "process": process}}
    assert failures_and_total(spec, files, SCRIPT) == ([], 9)


TABLES = """
echo = lambda table: table.copy()
def totals(sales): return sales.groupby("shop")["sum"].sum()
def add_tax(sales): sales["tax"] = sales["sum"] / 10
"""
TABLE_TESTS = """
import sys
was_preloaded = "pandas" in sys.modules
import pandas as pd, pytest
from pandas.testing import assert_frame_equal, assert_index_equal, assert_series_equal
from tables import *

def test_every_sort_of_column_and_index():
    days = pd.date_range("2020-03-28", periods=3, tz="Europe/Paris")
    frame = pd.DataFrame({
        "int": [1, 2, 3], "float": [0.5, None, 2], "text": ["a", None, "c"],
        "mixed": [[1], (2, 3), None], "nullable": pd.array([1, None, 3]), "zoned": days,
        "naive": days.tz_localize(None), "span": days - days[0], "bins": pd.cut([1, 5, 9], 2),
        "month": pd.period_range("2020-01", periods=3, freq="M"),
        "grade": pd.Categorical(["b", "a", None], ["b", "a"], ordered=True),
        "words": pd.Series(["a", "b", "c"], dtype=object),
    })
    tables = [frame, frame[:0], frame[[]], frame[["int", "int"]], frame.set_index(days)]
    tables += [frame.set_index(keys) for keys in ("text", "bins", "month", ["int", "grade"])]
    for table in tables:
        assert_frame_equal(echo(table), table, check_index_type=True)
        assert_index_equal(echo(table.index), table.index, exact=True)
    for _, column in frame.items():
        assert_series_equal(echo(column), column)

def test_pandas_is_imported_only_once(): assert was_preloaded

def test_results_and_changes():
    sales = pd.DataFrame({"shop": ["a", "b", "a"], "sum": [10, 20, 30]})
    expected = pd.Series([40, 20], pd.Index(["a", "b"], name="shop"), name="sum")
    assert_series_equal(totals(sales), expected)
    add_tax(sales)
    assert sales["tax"].tolist() == [1, 2, 3]
    sales.loc[0, "sum"] = 0
    with pytest.raises(AssertionError, match="values are different"):
        assert_series_equal(totals(sales), expected)
"""


def test_pandas_tables_cross_by_value():
    spec = {"tests": {"module": "tables"}}
    assert failures_and_total(spec, {"test_all.py": TABLE_TESTS}, TABLES) == ([], 3)
