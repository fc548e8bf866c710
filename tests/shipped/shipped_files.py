"""Imports the shipped solutions and hooks, and reads the shipped cases, without the judge."""

import importlib.util
import sys
from functools import cache

import pytest
import yaml

from tests.workspaces import REPOSITORY


@cache
def load(path):
    """The module at this path below the repository, able to import the shared modules."""
    name = path.removesuffix(".py").replace("/", "_")
    spec = importlib.util.spec_from_file_location(name, REPOSITORY / path)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "dont_write_bytecode", True)
        patch.setattr(
            sys,
            "path",
            [str(REPOSITORY / "solutions/_lib"), str(REPOSITORY / "problems"), *sys.path],
        )
        spec.loader.exec_module(module)
    return module


@cache
def cases(problem):
    """The problem's YAML cases, by their full names."""
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    found = {
        f"{path.stem}/{case.get('name', position)}": case
        for path in sorted((REPOSITORY / "testcases" / problem).glob("*.yaml"))
        for position, case in enumerate(yaml.load(path.read_text(encoding="utf-8"), loader))
    }
    assert found, f"{problem} has no cases"
    return found
