"""`judge new`: write a stub solution."""

import os
import shlex

import click

from judge.cli import options
from judge.model.text import one_line
from judge.workspace.discovery.targets import find_root
from judge.workspace.scaffold.files import create_solution


@click.command("new")
@click.argument("problem")
@click.argument("file")
@options.root
def command(problem: str, file: str, root: str | None) -> None:
    """Write a stub solution to PROBLEM, in FILE's language.

    FILE is a name below solutions/PROBLEM/, such as mine.py, or a path that leads there.
    """
    path = os.path.relpath(create_solution(find_root(root), problem, file))
    rerun = ["judge", "run", *(["--root", root] if root else []), path]
    click.echo(one_line(f"created {path}"))
    click.echo(one_line(f"Fill it in, then: {shlex.join(rerun)}"))
