"""Errors that a problem's author mends in its spec or with a hook."""

from judge.model.diagnostic import InputError, Location
from judge.model.problem import Problem


def spec_error(problem: Problem, message: str, help: str) -> InputError:
    return InputError(message, Location(problem.path), help)


def hook_advice(problem: Problem) -> str:
    return f"write generate(rng, size) in problems/{problem.id}.py"
