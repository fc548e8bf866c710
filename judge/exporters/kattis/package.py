"""Convert one problem into the files of a package."""

import math
from collections.abc import Callable

from judge.engine.pool import WorkerPool
from judge.exporters.folder import Content
from judge.exporters.kattis.data import data_files, yaml_file
from judge.exporters.kattis.final_newlines import with_final_newlines
from judge.exporters.kattis.flags import flags_by_case
from judge.exporters.kattis.groups import arrange, samples_of
from judge.exporters.kattis.statement import statement_file
from judge.exporters.kattis.submissions import included_files, submission_files
from judge.exporters.kattis.support import omissions, require_exportable
from judge.exporters.kattis.validators import input_validator, output_validator
from judge.judging.answers import ReferenceAnswers
from judge.model.limits import MB
from judge.model.problem import PROGRAM_LIMITS, ProblemSpec
from judge.model.scoring import Scheme
from judge.model.suite import Suite

METADATA = "problem.yaml"


def package_files(
    suite: Suite, pool: WorkerPool, warn: Callable[[str], None]
) -> dict[str, Content]:
    """Return a package's files, by path. Raise InputError if the format cannot hold the problem."""
    require_exportable(suite)
    problem = suite.problem
    included = included_files(problem, warn)
    suite = ReferenceAnswers(pool, suite).compute()
    has_points = Scheme(problem.groups, {case.id: case.group for case in suite.cases}).has_points
    decider = output_validator(suite, has_points, warn)
    suite = with_final_newlines(suite, pool, warn)
    flags = flags_by_case(suite, warn)
    data = arrange(suite, samples_of(suite, flags, warn), flags, has_points)
    for omission in omissions(suite):
        warn(omission)
    title = problem.title or problem.id
    return {
        METADATA: _metadata(problem, title, decider.validation, has_points),
        # The legacy format has no key for a time limit, since Kattis derives one.
        "domjudge-problem.ini": f"timelimit = {problem.limits.time:g}\n".encode(),
        "problem_statement/problem.en.tex": statement_file(title, problem.statement, warn),
        **data_files(data, flags, decider.gives_scores),
        **input_validator(problem, warn),
        **decider.files,
        **included,
        **submission_files(suite, data, pool, warn),
    }


def _metadata(problem: ProblemSpec, title: str, validation: str, has_points: bool) -> bytes:
    limits = {"memory": problem.limits.memory / MB, "output": problem.limits.output / MB}
    if (own := problem.program_limits) != PROGRAM_LIMITS:
        limits["validation_time"] = own.time
        limits |= {"validation_memory": own.memory / MB, "validation_output": own.output / MB}
    settings = {
        "name": " ".join(title.split()),
        "source": problem.source,
        "type": "scoring" if has_points else "",
        "validation": validation,
        "grading": {"show_test_data_groups": True} if has_points else {},
        "limits": {key: math.ceil(amount) for key, amount in limits.items()},
    }
    return yaml_file({key: value for key, value in settings.items() if value})
