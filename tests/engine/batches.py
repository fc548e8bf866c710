"""Batches made in memory, of a problem whose answer is twice its argument."""

import textwrap

from judge.engine.batch import Batch
from judge.model.kinds import Function, Param
from judge.model.limits import Limits
from judge.model.problem import ProblemSpec
from judge.model.source import Source, SourceFile
from judge.model.suite import Case, Solution
from judge.model.types import INT

TWICE = ProblemSpec("double", Function("twice", (Param("n", INT),), INT), limits=Limits(time=100))


def batch_of(text="twice = lambda n: 2 * n", cases=3, name="a.py", **settings):
    source = Source(SourceFile(name, textwrap.dedent(text).encode()))
    listed = tuple(Case("g", str(n), (n,), 2 * n) for n in range(cases))
    return Batch(TWICE, Solution(TWICE.id, "python", source), listed, **settings)
