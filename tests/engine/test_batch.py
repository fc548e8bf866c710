from hypothesis import given
from hypothesis import strategies as st

from judge.engine.batch import Batch, deal, split
from judge.engine.programs.inputs import ProgramBatch
from judge.model.problem import Isolation, ProblemSpec
from judge.model.source import Source, SourceFile
from judge.model.suite import Solution
from judge.model.verdict import Verdict


def batch(name, size, stops=False, isolation=Isolation.CASE, language="python", type_=Batch):
    problem = ProblemSpec("p", isolation=isolation)
    solution = Solution("p", language, Source(SourceFile(str(name), b"")))
    return type_(problem, solution, tuple(range(size)), frozenset({Verdict.TLE} if stops else ()))


@given(st.lists(st.tuples(st.integers(1, 2000), st.booleans()), max_size=6), st.integers(1, 16))
def test_every_case_is_run_once_and_a_batch_that_may_stop_stays_whole(shapes, jobs):
    work = [batch(name, *shape) for name, shape in enumerate(shapes)]
    pieces = split(work, jobs)
    for name, (size, stops) in enumerate(shapes):
        own = [piece.cases for piece in pieces if piece.solution.name == str(name)]
        assert [case for cases in own for case in cases] == list(range(size))
        assert len(own) == 1 or not stops


def test_a_few_cases_are_shared_out_and_every_build_starts_early():
    pieces = split([batch("a", 4), batch("b", 4)], jobs=2)
    assert [piece.solution.name for piece in pieces] == list("abaaabbb")


def test_cases_that_share_a_process_stay_in_large_pieces():
    pieces = split([batch("a", 3000, isolation=Isolation.SOLUTION)], jobs=2)
    assert [len(piece.cases) for piece in pieces] == [2500, 500]


def test_a_compiled_program_and_a_validator_are_split_as_if_nothing_shared():
    for work in (
        batch("a", 3000, isolation=Isolation.SOLUTION, language="cpp"),
        batch("a", 3000, isolation=Isolation.SOLUTION, type_=ProgramBatch),
    ):
        assert max(len(piece.cases) for piece in split([work], jobs=2)) == 250


def test_cases_are_dealt_in_turn_unless_the_batch_may_stop():
    assert [it.cases for it in deal(batch("a", 5), 2)] == [(0, 2, 4), (1, 3)]
    assert [it.cases for it in deal(batch("a", 2), 9)] == [(0,), (1,)]
    assert [it.cases for it in deal(batch("a", 2, stops=True), 9)] == [(0, 1)]
