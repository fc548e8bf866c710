"""Read a workspace's solutions as they were at a git revision."""

import os
import subprocess
from collections.abc import Iterable
from pathlib import Path

from judge.model.diagnostic import Diagnostics, InputError, Location, quoted
from judge.model.suite import Solution
from judge.sandbox.folders.scratch import scratch_folder
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.solutions import SolutionGatherer
from judge.workspace.discovery.tree import is_within
from judge.workspace.language_entries import LANGUAGES_FILE
from judge.workspace.load import load_spec


def solutions_at(root: Path, revision: str, problem_ids: Iterable[str]) -> dict[str, Solution]:
    """Return the revision's solutions by their paths, read by today's specs.

    Neither the work tree nor the index is touched. Raise InputError if git lacks the revision.
    """
    commit = _commit_named(root, revision)
    with scratch_folder() as scratch:
        (workspace := scratch / "workspace").mkdir()
        _check_out_solutions(root, commit, workspace, scratch / "index")
        for name in ("problems", LANGUAGES_FILE):
            if (root / name).exists():
                (workspace / name).symlink_to((root / name).resolve())
        _remove_outward_links(workspace / "solutions")
        layout, today = Layout(workspace), Layout(root)
        # Today's spec may name solutions that the revision lacks, which is no error here.
        gatherers = (
            SolutionGatherer(load_spec(today, id_), layout.find(id_), layout, Diagnostics())
            for id_ in problem_ids
        )
        return {
            solution.path: solution for gatherer in gatherers for solution in gatherer.gather()[0]
        }


def _commit_named(root: Path, revision: str) -> str:
    shallow = _git(root, "rev-parse", "--is-shallow-repository")
    if shallow.returncode:
        message = f"--against needs a git repository, and git says: {shallow.stderr.strip()}"
        raise InputError(message, Location(str(root)))
    named = _git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if not named.returncode:
        return named.stdout.strip()
    if shallow.stdout.strip() == "true":
        raise InputError(
            f"this clone is shallow, and does not have the revision {quoted(revision)}",
            help="run `git fetch --unshallow`; on GitHub, give actions/checkout `fetch-depth: 0`",
        )
    help = "name a commit, a branch or a tag, such as HEAD or origin/main"
    raise InputError(f"git has no revision {quoted(revision)}", help=help)


def _check_out_solutions(root: Path, commit: str, workspace: Path, index: Path) -> None:
    """Write the commit's `solutions/` into `workspace`, by way of an index of its own."""
    tree = _git(root, "rev-parse", "--verify", f"{commit}:./solutions")
    if tree.returncode:
        return
    repository = _git(root, "rev-parse", "--absolute-git-dir").stdout.removesuffix("\n")
    places = {"GIT_DIR": repository, "GIT_WORK_TREE": str(workspace), "GIT_INDEX_FILE": str(index)}
    reading = ("read-tree", "--no-sparse-checkout", "--prefix=solutions/", tree.stdout.strip())
    for arguments in (reading, ("checkout-index", "--all")):
        if (done := _git(workspace, *arguments, **places)).returncode:
            raise InputError(f"git cannot give the revision's solutions: {done.stderr.strip()}")


def _remove_outward_links(folder: Path) -> None:
    """Delete the links that lead out of `folder`. They would give today's text as the old one."""
    for link in filter(Path.is_symlink, list(folder.rglob("*"))):
        if not is_within(os.path.realpath(link), os.path.realpath(folder)):
            link.unlink()


def _git(folder: Path, *arguments: str, **variables: str) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            ["git", *arguments],
            cwd=folder,
            env=os.environ | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="surrogateescape",
        )
    except FileNotFoundError:
        raise InputError("--against needs git, which is not installed") from None
