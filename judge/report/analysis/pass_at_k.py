"""pass@k: the chance that at least one of k samples, drawn without replacement, is right."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from statistics import fmean

from judge.model.record import Journal
from judge.model.verdict import is_sample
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
    cases = {problem.id: len(problem.cases) for problem in journal.problems}
    samples = by_problem(each for each in table if is_sample(each.solution))
    rates = [_rate(problem, own, cases[problem]) for problem, own in samples.items()]
    return [*rates, _overall(rates)] if rates else []


def estimate(samples: int, passed: int, k: int) -> float:
    """The unbiased estimator: one less the share of the draws of k that hold no right sample."""
    return 1 - comb(samples - passed, k) / comb(samples, k)


def _rate(problem: str, samples: Sequence[Standing], cases: int) -> PassRate:
    passed = sum(sample.passed == cases for sample in samples)
    failed = sum(any(result.verdict.is_failure for result in each.results) for each in samples)
    unjudged = len(samples) - passed - failed
    allowed = [] if unjudged else [k for k in KS if k <= len(samples)]
    at = {k: estimate(len(samples), passed, k) for k in allowed}
    return PassRate(problem, len(samples), passed, unjudged, at)


def _overall(rates: Sequence[PassRate]) -> PassRate:
    shared = [k for k in KS if all(k in rate.at for rate in rates)]
    return PassRate(
        OVERALL,
        sum(rate.samples for rate in rates),
        sum(rate.passed for rate in rates),
        sum(rate.unjudged for rate in rates),
        {k: fmean(rate.at[k] for rate in rates) for k in shared},
    )


def ks_of(rates: Iterable[PassRate]) -> list[int]:
    """The values of k for which any row has an estimate."""
    return sorted({k for rate in rates for k in rate.at})
