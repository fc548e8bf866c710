"""pass@k with 95% intervals, by problem and by model. A model is a folder under `samples/`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from math import comb, sqrt
from statistics import NormalDist, fmean

from judge.journal.records import Journal, ProblemRecord
from judge.model.problem import Group
from judge.model.verdict import FAILURES, Verdict, is_sample
from judge.report.analysis.standings import Standing, by_problem

KS = (1, 2, 3, 5, 10, 20, 25, 50, 100, 200, 500, 1000)
OVERALL = "(all)"
_BASE = Group("base")
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean over problems, with the bounds of its 95% confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class PassRate:
    """How many of the samples for one problem passed, and the resulting pass@k."""

    problem: str
    samples: int
    passed: int
    unjudged: int
    """The number of samples that failed no case but were not judged on every case."""
    at: Mapping[int, float]
    """pass@k by k. Empty if any sample is unjudged, as leaving it out would bias the estimate."""


def pass_rates(journal: Journal, table: Iterable[Standing]) -> list[PassRate]:
    """Return a pass rate per problem that has samples, then their mean; empty if none has."""
    cases = {problem.id: {case.id for case in problem.cases} for problem in journal.problems}
    samples = by_problem(row for row in table if is_sample(row.solution))
    rates = [pass_rate(problem, group, cases[problem]) for problem, group in samples.items()]
    return [*rates, _overall(rates)] if rates else []


def estimate(samples: int, passed: int, k: int) -> float:
    """Return the unbiased pass@k: the chance that k of the samples include one that passed."""
    return 1 - comb(samples - passed, k) / comb(samples, k)


def pass_rate(problem: str, samples: Sequence[Standing], cases: Set[str]) -> PassRate:
    """Compute a problem's pass rate, where a sample passes if it passes all of `cases`."""
    verdicts = [[run.verdict for run in sample.results if run.case in cases] for sample in samples]
    passed = sum(of_sample.count(Verdict.AC) == len(cases) for of_sample in verdicts)
    failed = sum(not FAILURES.isdisjoint(of_sample) for of_sample in verdicts)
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
    """Return the values of k for which every one of `rates` has a pass@k."""
    return [k for k in KS if rates and all(k in rate.at for rate in rates)]


def ks_of(rates: Iterable[PassRate]) -> list[int]:
    """Return the values of k for which at least one of `rates` has a pass@k."""
    return sorted({k for rate in rates for k in rate.at})


@dataclass(frozen=True, slots=True)
class Model:
    """How one model's samples did over all problems."""

    name: str
    rates: Mapping[str, PassRate]
    """The model's pass rate on each problem, by problem id."""
    at: Mapping[int, Estimate]
    """The model's mean pass@k by k. Empty if any sample is unjudged."""
    base_at: Mapping[int, Estimate]
    """The mean pass@k by k on the group `base` alone. Empty if no problem has that group."""
    verdicts: Mapping[Verdict | None, int]
    """The number of samples that got each verdict."""

    @property
    def samples(self) -> int:
        return sum(rate.samples for rate in self.rates.values())

    @property
    def passed(self) -> int:
        return sum(rate.passed for rate in self.rates.values())

    @property
    def unjudged(self) -> int:
        return sum(rate.unjudged for rate in self.rates.values())


@dataclass(frozen=True, slots=True)
class ModelDifference:
    """One model against another, on the problems for which both have samples."""

    model: str
    against: str
    problems: int
    at: Mapping[int, Estimate]
    """This model's pass@k minus the other model's, by k."""
    solved_alone: tuple[str, ...]
    """The problems that a sample of the model passes, and every sample of the other fails."""


def models_of(journal: Journal, table: Iterable[Standing]) -> list[Model]:
    """Return the models, with the highest pass@1 first."""
    samples = defaultdict(list)
    for standing in table:
        if is_sample(standing.solution) and len(parts := standing.solution.split("/")) > 2:
            samples[parts[1]].append(standing)
    problems = {problem.id: problem for problem in journal.problems}
    models = [_model(name, group, problems) for name, group in samples.items()]
    return sorted(models, key=lambda model: -model.at[1].value if model.at else 1)


def compare(model: Model, other: Model) -> ModelDifference:
    pairs = [(rate, other.rates[id_]) for id_, rate in model.rates.items() if id_ in other.rates]
    at = {
        k: mean_difference([ours.at[k] - theirs.at[k] for ours, theirs in pairs])
        for k in shared_ks([rate for pair in pairs for rate in pair])
    }
    alone = (a.problem for a, b in pairs if a.passed and not (b.passed or b.unjudged))
    return ModelDifference(model.name, other.name, len(pairs), at, tuple(alone))


def _model(name: str, samples: Sequence[Standing], problems: Mapping[str, ProblemRecord]) -> Model:
    rates, base_rates, has_base = {}, [], False
    for id_, group in by_problem(samples).items():
        cases = problems[id_].cases
        rates[id_] = pass_rate(id_, group, {case.id for case in cases})
        base_groups = set(filter(_BASE.holds, {case.group for case in cases}))
        base = {case.id for case in cases if case.group in base_groups}
        base_rates.append(pass_rate(id_, group, base) if base else rates[id_])
        has_base |= bool(base)
    at, base_at = _means(list(rates.values())), _means(base_rates if has_base else [])
    return Model(name, rates, at, base_at, Counter(sample.verdict for sample in samples))


def _means(rates: Sequence[PassRate]) -> dict[int, Estimate]:
    return {k: mean_rate([rate.at[k] for rate in rates]) for k in shared_ks(rates)}


def mean_rate(rates: Sequence[float]) -> Estimate:
    """Return the mean of rates with its 95% interval (Agresti-Coull, if each rate is 0 or 1)."""
    return _adjusted(rates, 0, 1, _Z**2 / 2)


def mean_difference(differences: Sequence[float]) -> Estimate:
    """Return the mean difference with its 95% interval (Bonett-Price, if each is -1, 0 or 1)."""
    return _adjusted(differences, -1, 1, 1)


def _adjusted(values: Sequence[float], least: float, most: float, added: float) -> Estimate:
    """Return a mean and its normal interval, with weight `added` put at both ends of the scale.

    Problems count as a random sample of similar ones. Without the added weight, the interval would
    cover too little near the ends, and have no width if all problems agree.
    """
    points, weights = [*values, least, most], [*[1.0] * len(values), added, added]
    centre = fmean(points, weights)
    variance = fmean([(point - centre) ** 2 for point in points], weights)
    radius = _Z * sqrt(variance / sum(weights))
    mean = fmean(values)
    low, high = min(mean, centre - radius), max(mean, centre + radius)
    return Estimate(mean, max(least, low), min(most, high))
