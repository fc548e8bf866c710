from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from judge.engine.results import merge_repeats, not_run, until_stopped
from judge.judging.reuse import deduct
from judge.model.result import Result
from judge.model.verdict import FAILURES, Verdict
from tests.engine.batches import batch_of

VERDICTS = st.lists(st.sampled_from([Verdict(it) for it in ("AC", "WA", "TLE", "CE")]), min_size=1)
STOPS = st.sampled_from([frozenset(), frozenset({Verdict.TLE}), FAILURES])


def run(batch, verdicts):
    """The results of a batch whose cases, if they are reached, get these verdicts."""
    results = (not_run(batch, case, verdicts[int(case.name)], "why") for case in batch.cases)
    return list(until_stopped(batch, results))


@given(VERDICTS, STOPS, st.sets(st.integers(0, 8)))
def test_reusing_some_results_gives_those_of_a_whole_run(verdicts, stop_at, changed):
    batch = batch_of(cases=len(verdicts), stop_at=stop_at)
    whole = run(batch, verdicts)
    known = [it for n, it in enumerate(whole) if n not in changed and it.verdict != "SKIP"]
    left, reused = deduct([batch], known)
    results = reused + [result for rest in left for result in run(rest, verdicts)]
    assert sorted(results, key=repr) == sorted(whole, key=repr)
    assert changed or not left


def test_after_a_stop_the_rest_are_skipped_but_a_compile_error_holds_for_all():
    batch = batch_of(stop_at=FAILURES)
    assert [it.verdict for it in run(batch, [Verdict.AC, Verdict.WA])] == ["AC", "WA", "SKIP"]
    assert [it.verdict for it in run(batch, [Verdict.CE])] == ["CE"] * 3


def test_repeats_give_medians_and_the_first_failure():
    first = Result("p", "a.py", "g/0", Verdict.AC, 1.0, 2.0, 3.0, 4.0)
    second = replace(first, verdict=Verdict.TLE, time_ms=None, cpu_ms=90.0, message="late")
    third = replace(first, verdict=Verdict.WA, time_ms=2.0, cpu_ms=5.0, memory_mb=9.0)
    assert merge_repeats([first, second, third]) == replace(
        second, time_ms=1.5, cpu_ms=5.0, repeats_ms=(1.0, 90.0, 2.0), other_verdicts=("AC", "WA")
    )
