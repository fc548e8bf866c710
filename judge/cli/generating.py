"""`judge generate` as the terminal sees it."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

from judge.authoring.bench import raise_judge_error
from judge.authoring.inputs import GENERATED, Inputs
from judge.authoring.opening import reference_of
from judge.authoring.oracle import Oracle
from judge.authoring.saving import write_generated
from judge.authoring.structure import bulk, fingerprint
from judge.cli.authoring import Request, Session, detail, input_text, session, warn
from judge.model.case import Case
from judge.model.text import count, one_line
from judge.model.verdict import ExitCode, Verdict
from judge.report.terminal import coloured, show


def generate(request: Request, total: int, seed: int, max_size: int) -> ExitCode:
    with session(request, regenerates=True) as opened, Inputs(opened.suite, max_size) as inputs:
        suite = opened.suite
        oracle = Oracle(opened.bench, inputs, reference_of(suite))
        # A hidden case is not stepped around, because the gap would tell what it is.
        known = {fingerprint(case.input) for case in suite.cases if not case.hidden}
        rounds = oracle.rounds(inputs.samples(seed, known), total)
        cases = _in_order([case for pairs in rounds for _, case in pairs])
        warn(oracle.notes())
        is_hidden = opened.is_hidden(GENERATED)
        if oracle.failures:
            show(reference_failures(opened, oracle, is_hidden))
        if not cases:
            show(["No new case was found, so nothing was written."])
            return ExitCode.UNEXPECTED if oracle.failures else ExitCode.OK
        if doubts := list(_doubts(opened, oracle, cases, is_hidden)):
            show([*doubts, "Nothing was written."])
            return ExitCode.UNEXPECTED
    words = ["judge", "generate", suite.problem.id, "--count", total, "--seed", seed]
    words += ["--max-size", max_size] if max_size < 100 else []
    name = write_generated(opened.root, suite.problem, cases, one_line(shlex.join(map(str, words))))
    sources = f"inputs from {inputs.origin.value}, answers from {oracle.reference.name}"
    show([one_line(f"Wrote {count(len(cases), 'case')} to {name} ({sources}).")])
    return ExitCode.UNEXPECTED if oracle.is_at_fault else ExitCode.OK


def reference_failures(opened: Session, oracle: Oracle, is_hidden: bool) -> Iterator[str]:
    failure = oracle.smallest_failure
    result, given = failure.result, failure.sample.input
    number = count(len(oracle.failures), "generated input")
    yield f"{coloured(result.verdict)} {one_line(oracle.reference.path)} fails on {number}"
    if not is_hidden and not opened.is_secret(given):
        yield from detail("smallest", input_text(opened.suite.problem, given))
        yield from detail("message", result.message)
    yield "  Correct the reference, or rule such inputs out with constraints or a validate hook."


def _in_order(cases: list[Case]) -> list[Case]:
    """Put the boundaries first, and number the random cases from the smallest."""
    named = [case for case in cases if not case.name.startswith("random_")]
    others = sorted(
        (it for it in cases if it.name.startswith("random_")), key=lambda it: bulk(it.input)
    )
    return named + [replace(case, name=f"random_{n}") for n, case in enumerate(others, 1)]


def _doubts(opened: Session, oracle: Oracle, cases: list[Case], is_hidden: bool) -> Iterator[str]:
    """Judge the reference on its own answers: it may vary, or a checker may reject them."""
    (results,) = opened.bench.judge([oracle.reference], cases)
    for case, result in zip(cases, results, strict=True):
        raise_judge_error(result)
        if result.verdict is Verdict.WA:
            yield f"{coloured('WA')} {one_line(oracle.reference.path)} fails on its own answer"
            assert isinstance(case.input, tuple | str)
            if not is_hidden and not opened.is_secret(case.input):
                yield from detail("input", input_text(opened.suite.problem, case.input))
                yield from detail("message", result.message)
            return
