"""Read and write a spec's keys about its validator and generators, and how programs are called."""

from typing import Any

from judge.model.diagnostic import Diagnostics, InputError
from judge.model.generator_line import GeneratorLine
from judge.model.problem import PROGRAM_LIMITS, ProblemSpec, ProgramProtocol
from judge.model.types import INT
from judge.workspace.kinds.format import FindProgram
from judge.workspace.spec.limits import limit_entries, read_limits
from judge.workspace.yaml.emit import flow, inline, word
from judge.workspace.yaml.fields import (
    Mention,
    read_choice,
    read_list,
    read_points,
    read_text,
    split_command,
)
from judge.workspace.yaml.nodes import Node
from judge.workspace.yaml.values import read_value

PROGRAM_KEYS = ("protocol", "passes", "full_score", "validator", "validator_args", "program_limits")
MAX_PASSES = 1000
MAX_GENERATOR_RUNS = 10_000


def read_program_key(key: str, node: Node, find: FindProgram, diagnostics: Diagnostics) -> Any:
    """Read one of `PROGRAM_KEYS`, and return the value for the `ProblemSpec` field of that name."""
    if key == "protocol":
        return read_choice(node, key, ProgramProtocol)
    if key == "validator":
        return find(read_text(node, key), node.line, key)
    if key == "validator_args":
        return read_arguments(node, key)
    if key == "program_limits":
        return read_limits(node, diagnostics, PROGRAM_LIMITS, key)
    if key == "full_score":
        if not (score := read_points(node, key)):
            help = "give what the checker prints for a perfect answer, such as 1 or 100"
            raise InputError("full_score must be above 0", node.line, help)
        return score
    if not 1 <= (passes := read_value(node, INT, key)) <= MAX_PASSES:
        raise InputError(f"passes must be from 1 to {MAX_PASSES:,}", node.line)
    return passes


def read_arguments(node: Node, what: str) -> tuple[str, ...]:
    arguments = tuple(read_text(item, "an argument") for item in read_list(node, what))
    if any("\0" in argument for argument in arguments):
        raise InputError("an argument cannot hold a zero byte", node.line)
    return arguments


def read_generator_line(line: Mention, find: FindProgram) -> GeneratorLine:
    name, *arguments = split_command(line.name, "the generator's line", line.line) or [""]
    if not name or "\0" in line.name:
        help = "write the generator's path below problems/, and then its arguments, as in a shell"
        raise InputError("the line names no generator", line.line, help)
    parsed = GeneratorLine(find(name, line.line, "generator"), tuple(arguments), line.line)
    if parsed.runs > MAX_GENERATOR_RUNS:
        message = f"the line stands for more than {MAX_GENERATOR_RUNS:,} runs of its generator"
        raise InputError(message, line.line, "narrow its ranges")
    return parsed


def program_lines(problem: ProblemSpec) -> list[str]:
    limits = limit_entries(problem.program_limits, PROGRAM_LIMITS)
    written = {
        "protocol": problem.protocol is not ProgramProtocol.KATTIS and problem.protocol,
        "passes": problem.passes > 1 and problem.passes,
        "full_score": problem.full_score and inline(problem.full_score).removesuffix(".0"),
        "validator": problem.validator and word(problem.validator.main.name),
        "validator_args": problem.validator_args and inline(problem.validator_args),
        "program_limits": limits and flow(limits),
    }
    return [f"{key}: {text}" for key, text in written.items() if text]
