"""Create a new workspace's files, or a stub solution. Existing files are never overwritten."""

import os
from collections.abc import Iterator
from pathlib import Path

from judge.files.writing import write_whole
from judge.languages.catalogue import language_named
from judge.model.diagnostic import InputError, Location
from judge.model.kinds import FileIo
from judge.model.problem import ProblemSpec
from judge.model.source import LanguageKey
from judge.workspace.discovery.layout import Layout
from judge.workspace.discovery.solutions import language_for
from judge.workspace.discovery.tree import is_ignored
from judge.workspace.kinds.registry import format_of
from judge.workspace.load import load_problem

_TEMPLATES = Path(__file__).with_name("templates")
INSTALLERS = ("Makefile", ".github/workflows/judge.yml")


def create_workspace(root: Path, judge_source: str) -> Iterator[tuple[str, bool]]:
    """Create a workspace's files. Yield each path, with False if the file already existed."""
    files = {}
    # A workspace that already has problems does not need the example problem.
    if not Layout(root).problems:
        starter = _TEMPLATES / "starter"
        paths = sorted(path for path in starter.rglob("*") if path.suffix in (".yaml", ".py"))
        files = {path.relative_to(starter).as_posix(): path.read_text("utf-8") for path in paths}
    makefile, workflow = INSTALLERS
    files[makefile] = _template("Makefile", judge_source.replace("#", "\\#"))
    files[workflow] = _template("judge.yml", judge_source)
    files[".gitignore"] = _template("gitignore")
    for name, text in files.items():
        yield name, _create(root / name, text)


def create_solution(root: Path, problem_id: str, file: str) -> Path:
    """Write a stub solution. `file` is a path into `solutions/<problem>/`, or a name below it."""
    problem = load_problem(root, problem_id)
    folder = root / "solutions" / problem_id
    path = _solution_path(file, folder)
    location = Location(path.relative_to(root).as_posix())
    if any(map(is_ignored, path.relative_to(folder).parts)):
        raise InputError("a file of this name would be ignored", location, "choose another name")
    try:
        language = language_for(path.name, problem, Layout(root).catalogue)
    except InputError as error:
        raise error.at(location.path) from None
    if not _create(path, _stub(problem, language)):
        raise InputError("the file exists already", location, "choose another name")
    return path


def _stub(problem: ProblemSpec, language: LanguageKey) -> str:
    """Return a new solution's text. A comment says if it has a grader, or uses named files."""
    mark, build = "#" if language == "python" else "//", problem.settings.build_of(str(language))
    if build and build.grader:
        package = "package main\n\n" if language == "go" else ""
        return f"{package}{mark} Write what problems/{build.grader[0].name} calls. It holds main.\n"
    stub = format_of(problem.kind).stub(language_named(language), problem.settings)
    if isinstance(problem.kind, FileIo) and isinstance(language, str):  # A built-in language.
        return f"{mark} This problem's input and output are files: {problem.kind}\n{stub}"
    return stub


def _solution_path(file: str, folder: Path) -> Path:
    is_from_root = Path(file).parts[:1] == ("solutions",)
    for start in (Path.cwd(), folder.parents[1] if is_from_root else folder):
        if folder in (path := Path(os.path.normpath(start / file))).parents:
            return path
    message = f"{file} is outside solutions/{folder.name}/, so it would not be judged"
    raise InputError(message, help="give just a name, such as mine.py")


def _template(name: str, source: str = "") -> str:
    return (_TEMPLATES / name).read_text("utf-8").replace("@SOURCE@", source)


def _create(path: Path, text: str) -> bool:
    """Write a file atomically and return True, or return False if the path already exists."""
    if os.path.lexists(path):
        return False
    try:
        write_whole({path: text.encode()})
    except OSError as error:
        in_the_way = next((folder for folder in path.parents if folder.is_file()), None)
        reason = "a file is in the way" if in_the_way else error.strerror
        raise InputError(f"cannot create {in_the_way or path}: {reason}") from None
    return True
