"""Spare each session the work that pytest would repeat: plugin set-up and assertion rewriting.

These replace two private functions of pytest. If a version lacks one, its sessions are only slower.
"""

import _imp
import hashlib
import marshal
import os
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from judge.languages.python.testing.plan import REWRITTEN_FOLDER

_CONFIG, _REWRITE = sys.modules["_pytest.config"], sys.modules["_pytest.assertion.rewrite"]


def prepare_plugins(options: list[str]) -> None:
    """Register pytest's own plugins now, for the next `pytest.main` in each forked process."""
    if not (get_config := getattr(_CONFIG, "get_config", None)):
        return
    config = get_config(options)
    for plugin in config.pluginmanager.get_plugins():
        if type(plugin) is type(sys):
            _list_only_hooks_and_fixtures(plugin)

    def prepared_config(*_: object, **__: object) -> Any:
        vars(_CONFIG)["get_config"] = get_config
        config.invocation_params = replace(config.invocation_params, dir=Path.cwd())
        return config

    vars(_CONFIG)["get_config"] = prepared_config


def _list_only_hooks_and_fixtures(plugin: Any) -> None:
    """Shorten a plugin's `dir`, each name of which pytest examines in its search for fixtures."""
    sample = pytest.fixture(lambda: None)
    names = [
        name
        for name, member in vars(plugin).items()
        if name.startswith("pytest_") or type(member) is type(sample)
    ]
    plugin.__dir__ = names.copy


def reuse_rewritten(folder: str) -> dict[str, bytes]:
    """Have pytest take a file's rewritten code from the tests' `folder`, if it is there.

    Return a table that gains the code that pytest does rewrite, by the file name to store it under.
    """
    rewritten: dict[str, bytes] = {}
    rewrite = getattr(_REWRITE, "_rewrite_test", None)

    def stored_or_rewritten(path: Path, config: object) -> Any:
        __tracebackhide__ = True
        inputs = f"{sys.version} {pytest.__version__} ".encode() + path.read_bytes()
        name = f"{REWRITTEN_FOLDER}/{hashlib.sha256(inputs).hexdigest()}"
        with suppress(FileNotFoundError):
            code = marshal.loads(Path(folder, name).read_bytes())
            _imp._fix_co_filename(code, os.fspath(path))  # type: ignore[attr-defined]
            return None, code  # The first is only for writing a `.pyc`.
        assert rewrite
        stamp, code = rewrite(path, config)
        rewritten[name] = marshal.dumps(code)
        return stamp, code

    vars(_REWRITE)["_rewrite_test"] = stored_or_rewritten
    return rewritten
