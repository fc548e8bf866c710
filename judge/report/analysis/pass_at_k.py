"""pass@k: the chance that at least one of k samples, drawn without replacement, is right."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from math import comb
from statistics import fmean

from judge.model.record import Journal
from judge.model.verdict import FAILURES, Verdict, is_sample
from judge.report.analysis.standings import Standing, by_problem

KS = (1, 2, 3, 5, 10, 20, 25, 50, 100, 200, 500, 1000)
OVERALL = "(all)"


@dataclass(frozen=True, slots=True)
class PassRate:
    problem: str
    samples: int
    passed: int
    unjudged: int
    """Samples that failed no case, but were not judged on all."""
    at: Mapping[int, float]
    """k -> the estimate. Empty while any sample is unjudged: leaving it out would bias them."""


def pass_rates(journal: Journal, table: Iterable[Standing]) -> list[PassRate]:
    """Return a row for each problem that has samples and then their mean, or no rows at all."""
    cases = {problem.id: {case.id for case in problem.cases} for problem in journal.problems}
    samples = by_problem(each for each in table if is_sample(each.solution))
    rates = [pass_rate(problem, own, cases[problem]) for problem, own in samples.items()]
    return [*rates, _overall(rates)] if rates else []


def estimate(samples: int, passed: int, k: int) -> float:
    """The unbiased estimator: one less the share of the draws of k that hold no right sample."""
    return 1 - comb(samples - passed, k) / comb(samples, k)


def pass_rate(problem: str, samples: Sequence[Standing], cases: Set[str]) -> PassRate:
    """A sample passes if it passes all of these cases."""
    verdicts = [[it.verdict for it in each.results if it.case in cases] for each in samples]
    passed = sum(own.count(Verdict.AC) == len(cases) for own in verdicts)
    failed = sum(not FAILURES.isdisjoint(own) for own in verdicts)
    unjudged = len(samples) - passed - failed
    allowed = [] if unjudged else [k for k in KS if k <= len(samples)]
    at = {k: estimate(len(samples), passed, k) for k in allowed}
    return PassRate(problem, len(samples), passed, unjudged, at)


def _overall(rates: Sequence[PassRate]) -> PassRate:
    return PassRate(
        OVERALL,
        sum(rate.samples for rate in rates),
        sum(rate.passed for rate in rates),
        sum(rate.unjudged for rate in rates),
        {k: fmean(rate.at[k] for rate in rates) for k in shared_ks(rates)},
    )


def shared_ks(rates: Sequence[PassRate]) -> list[int]:
    """The values of k for which every row has an estimate."""
    return [k for k in KS if rates and all(k in rate.at for rate in rates)]


def ks_of(rates: Iterable[PassRate]) -> list[int]:
    """The values of k for which any row has an estimate."""
    return sorted({k for rate in rates for k in rate.at})
