"""Make arguments from the spec alone."""

from collections.abc import Mapping
from random import Random

from judge.authoring.containers import scalars
from judge.authoring.generate.calls import draw_calls
from judge.authoring.generate.domains import Domain, Numbers, Series, call_in, length_of, present
from judge.authoring.generate.recipes import Recipe
from judge.authoring.generate.values import ValueMaker, tie_lengths
from judge.model.types import Value


def draw(domains: Mapping[str, Domain], recipe: Recipe, rng: Random) -> tuple[Value, ...]:
    """Return arguments that obey the constraints, unless those are too tight to meet by chance."""
    tied = tie_lengths(domains, recipe, rng)
    distributions = recipe.chosen_distributions(rng)
    # A generator for each parameter, so that what one takes does not change the others.
    generators = [Random(rng.getrandbits(64)) for _ in domains]
    args: list[Value] = []
    for index, (domain, own) in enumerate(zip(domains.values(), generators, strict=True)):
        if isinstance(domain, Series) and call_in(domain):
            args.append(draw_calls(domain, recipe, args, own))
        else:
            distribution = distributions[index % len(distributions)]
            args.append(ValueMaker(domain, recipe, distribution, own).make(tied))
    if recipe.is_random:
        _relate_integers([present(it) for it in domains.values()], args, rng)
        _let_calls_outnumber(list(domains.values()), args, rng)
    return tuple(args)


def _let_calls_outnumber(domains: list[Domain], args: list[Value], rng: Random) -> None:
    """Often make a constructor's integer one that the calls can exceed, as for a capacity."""
    for index, domain in enumerate(domains if domains and call_in(domains[-1]) else ()):
        if isinstance(domain, Numbers) and type(domain.low) is int and rng.random() < 0.5:
            args[index] = domain.clamp(round((len(args[-1]) / 2) ** rng.random()))


def _relate_integers(domains: list[Domain], args: list[Value], rng: Random) -> None:
    """Now and then make a lone integer an element or the length of an array, as a key or a `k`."""
    arrays = [
        (arg, length_of(arg, domain) if isinstance(domain, Series) else len(arg))
        for arg, domain in zip(args, domains, strict=True)
        if isinstance(arg, list | str | set | dict) and not call_in(domain)
    ]
    for index, domain in enumerate(domains):
        if arrays and type(args[index]) is int and rng.random() < 0.4:
            array, length = rng.choice(arrays)
            elements = [it for it in scalars(array) if type(it) is int] or [length]
            related = rng.choice([length, rng.randint(0, length), *rng.choices(elements, k=2)])
            if isinstance(domain, Numbers) and domain.low <= related <= domain.high:
                args[index] = related
