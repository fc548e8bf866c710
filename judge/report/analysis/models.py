"""How each model did, and how two differ. A model is a folder directly under `samples/`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from judge.model.problem import Group
from judge.model.record import Journal, ProblemRecord
from judge.model.verdict import Verdict, is_sample
from judge.report.analysis.intervals import Estimate, mean_difference, mean_rate
from judge.report.analysis.pass_at_k import PassRate, pass_rate, shared_ks
from judge.report.analysis.standings import Standing, by_problem

_BASE = Group("base")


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
