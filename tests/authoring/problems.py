"""Problems for the tests of generating and shrinking, which run no solution."""

import textwrap
from dataclasses import replace
from itertools import islice

from hypothesis import strategies as st

from judge.authoring.generate.inputs import Inputs
from judge.authoring.inputs.containers import scalars
from judge.engine.pool import WorkerPool
from judge.model.constraints import Constraint
from judge.model.kinds import Function, Param, Stdio
from judge.model.problem import Hooks, ProblemSpec
from judge.model.source import Source, SourceFile
from judge.model.suite import Case, Suite
from judge.model.type_syntax import parse_type
from judge.model.types import BOOL, CHAR, INT, STRING


def suite_of(params=None, hooks="", examples=(), **constraints):
    """A problem with these parameters, or a stdin/stdout one. Each rule is a dict."""
    function = Stdio()
    if params is not None:
        typed = tuple(Param(name, parse_type(text)) for name, text in params.items())
        function = Function("f", typed, INT)
    problem = ProblemSpec("p", function, constraints={k: _rule(v) for k, v in constraints.items()})
    if hooks:
        names = frozenset(it for it in ("generate", "validate") if f"def {it}" in hooks)
        source = Source(SourceFile("p.py", textwrap.dedent(hooks).encode()))
        problem = replace(problem, hooks=Hooks(source, names))
    cases = tuple(Case("examples", str(n), given, 0) for n, given in enumerate(examples))
    return Suite(problem, cases, ())


def _rule(keys):
    return Constraint(**{key: _rule(it) if key == "items" else it for key, it in keys.items()})


def samples_of(suite, number, seed=0):
    with inputs_of(suite) as inputs:
        return list(islice(inputs.samples(seed), number))


_SCALARS = {
    "int": st.integers(-50, 50),
    "long": st.integers(-(2**63), 2**63 - 1),
    "bigint": st.integers(-(10**40), 10**40),
    "double": st.floats(-1e300, 1e300),
    "bool": st.booleans(),
    "char": st.sampled_from("ab.é"),
    "string": st.text("ab.é", max_size=3),
}


@st.composite
def satisfiable_suites(draw):
    """Any mix of types and constraints. They are read off a value, so they can be met."""
    params, values = {}, {}
    for name in "abc"[: draw(st.integers(1, 3))]:
        scalar, depth = draw(st.sampled_from(list(_SCALARS))), draw(st.integers(0, 3))
        strategy = _SCALARS[scalar]
        for _ in range(depth):
            strategy = st.lists(strategy, min_size=1, max_size=3)
        params[name], values[name] = scalar + "[]" * depth, draw(strategy)
    sized = {name: len(it) for name, it in values.items() if isinstance(it, list | str)}
    sized = {name: length for name, length in sized.items() if params[name] != "char"}
    rules = {
        name: _rules_met_by(draw, [values[name]], parse_type(params[name]), sized)
        for name in params
    }
    return suite_of(params, **rules)


def _rules_met_by(draw, values, type_, sized):
    leaves = list(scalars(values))
    slack = draw(st.integers(0, 2))
    met = {"one_of": tuple(dict.fromkeys(leaves))}
    if type_.innermost in (CHAR, STRING):
        met["chars"] = "".join(sorted({*"".join(leaves), *"ab"[:slack]})) or "a"
    elif type_.innermost != BOOL:
        met["range"] = (min(leaves), max(leaves))
    if type_.is_array or type_.innermost == STRING:
        lengths = set(map(len, values))
        met["distinct"] = all(it.count(item) == 1 for it in values for item in it)
        met["sorted"] = all(list(it) == sorted(it) for it in values)
        if partners := [name for name, length in sized.items() if lengths == {length}]:
            met["same_length"] = draw(st.sampled_from(partners))
    if type_.is_array and (type_.item.is_array or type_.item == STRING):
        met["rectangular"] = all(len(set(map(len, it))) == 1 for it in values)
    rules = {
        key: it for key, it in met.items() if draw(st.integers(0, 4 if key == "one_of" else 1)) == 1
    }
    if type_.is_array or type_.innermost == STRING:
        rules["length"] = (max(0, min(lengths) - slack), max(lengths) + slack)
    if type_.is_array:
        items = [item for value in values for item in value]
        rules["items"] = _rules_met_by(draw, items, type_.item, sized)
    return rules


def inputs_of(suite, max_size=100):
    return Inputs(WorkerPool.local(jobs=1), suite, max_size)
