"""How each model did, and how two differ. A model is a folder directly under `samples/`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from math import comb
from statistics import fmean

from judge.journal.records import Journal, ProblemRecord
from judge.model.problem import Group
from judge.model.verdict import FAILURES, Verdict, is_sample
from judge.report.analysis.intervals import Estimate, mean_difference, mean_rate
from judge.report.analysis.standings import Standing, by_problem

KS = (1, 2, 3, 5, 10, 20, 25, 50, 100, 200, 500, 1000)
OVERALL = "(all)"
_BASE = Group("base")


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


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    rates: Mapping[str, PassRate]
    """By problem."""
    at: Mapping[int, Estimate]
    """k -> pass@k. Empty while any sample is unjudged."""
    base_at: Mapping[int, Estimate]
    """The same on the group `base` alone. Empty too if no problem has that group."""
    verdicts: Mapping[Verdict | None, int]
    """How many samples got each."""

    @property
    def samples(self) -> int:
        return sum(rate.samples for rate in self.rates.values())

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
    """k -> the model's pass@k less the other's."""
    solved_alone: tuple[str, ...]
    """The problems that a sample of the model passes, and every sample of the other fails."""


def models_of(journal: Journal, table: Iterable[Standing]) -> list[Model]:
    """Return the models, with the highest pass@1 first."""
    samples = defaultdict(list)
    for standing in table:
        if is_sample(standing.solution) and (parts := standing.solution.split("/"))[2:]:
            samples[parts[1]].append(standing)
    problems = {problem.id: problem for problem in journal.problems}
    models = [_model(name, own, problems) for name, own in samples.items()]
    return sorted(models, key=lambda it: -it.at[1].value if it.at else 1)


def difference(model: Model, other: Model) -> ModelDifference:
    pairs = [(rate, other.rates[it]) for it, rate in model.rates.items() if it in other.rates]
    at = {
        k: mean_difference([ours.at[k] - theirs.at[k] for ours, theirs in pairs])
        for k in shared_ks([rate for pair in pairs for rate in pair])
    }
    alone = (a.problem for a, b in pairs if a.passed and not (b.passed or b.unjudged))
    return ModelDifference(model.name, other.name, len(pairs), at, tuple(alone))


def against_best_other(model: Model, models: Sequence[Model]) -> ModelDifference | None:
    return next((difference(model, other) for other in models if other is not model), None)


def _model(name: str, samples: Sequence[Standing], problems: Mapping[str, ProblemRecord]) -> Model:
    rates, base_rates, has_base = {}, [], False
    for id_, own in by_problem(samples).items():
        cases = problems[id_].cases
        rates[id_] = pass_rate(id_, own, {case.id for case in cases})
        base = {case.id for case in cases if _BASE.holds(case.group)}
        base_rates.append(pass_rate(id_, own, base) if base else rates[id_])
        has_base |= bool(base)
    at, base_at = _means(list(rates.values())), _means(base_rates if has_base else [])
    return Model(name, rates, at, base_at, Counter(sample.verdict for sample in samples))


def _means(rates: Sequence[PassRate]) -> dict[int, Estimate]:
    return {k: mean_rate([rate.at[k] for rate in rates]) for k in shared_ks(rates)}
