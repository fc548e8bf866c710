"""`judge generate` as the terminal sees it."""

import shlex

from judge.authoring.generation import first_doubt, new_cases
from judge.authoring.inputs import GENERATED, Inputs
from judge.authoring.opening import reference_of
from judge.authoring.oracle import Oracle
from judge.authoring.saving import write_generated
from judge.cli.failures import evidence, reference_failures
from judge.cli.messages import warn
from judge.cli.opened import Request, open_for
from judge.model.text import count, one_line
from judge.model.verdict import ExitCode
from judge.report.terminal import coloured, show


def generate(request: Request, total: int, seed: int, max_size: int) -> ExitCode:
    with open_for(request, regenerates=True) as opened, Inputs(opened.suite, max_size) as inputs:
        suite = opened.suite
        oracle = Oracle(opened.bench, inputs, reference_of(suite))
        cases = new_cases(suite, inputs, oracle, seed, total)
        warn(*oracle.notes())
        is_hidden = suite.problem.hides(GENERATED)
        if oracle.failures:
            show(reference_failures(opened, oracle, is_hidden))
        if not cases:
            show(["No new case was found, so nothing was written."])
            return ExitCode.UNEXPECTED if oracle.failures else ExitCode.OK
        if doubt := first_doubt(opened.bench, oracle.reference, cases):
            case, result = doubt
            assert isinstance(case.input, tuple | str)
            show([f"{coloured('WA')} {one_line(oracle.reference.path)} fails on its own answer"])
            shown = () if is_hidden else evidence(opened, "input", case.input, result)
            show([*shown, "Nothing was written."])
            return ExitCode.UNEXPECTED
    words = ["judge", "generate", suite.problem.id, "--count", total, "--seed", seed]
    words += ["--max-size", max_size] if max_size < 100 else []
    name = write_generated(opened.root, suite.problem, cases, one_line(shlex.join(map(str, words))))
    sources = f"inputs from {inputs.origin.value}, answers from {oracle.reference.name}"
    show([one_line(f"Wrote {count(len(cases), 'case')} to {name} ({sources}).")])
    return ExitCode.UNEXPECTED if oracle.is_at_fault else ExitCode.OK
