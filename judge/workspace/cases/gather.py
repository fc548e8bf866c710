"""Gather a problem's cases from the files of `testcases/<id>/`."""

import gc
import os
import posixpath
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import filterfalse
from pathlib import Path

from judge.files.reading import check_case_text, read_yaml_text
from judge.model.diagnostic import Diagnostics, InputError, Location, closest, quoted
from judge.model.problem import Answers, Group
from judge.model.suite import Absent, Case
from judge.model.text import count, natural_key
from judge.workspace.cases.cached import cached_cases
from judge.workspace.cases.text import CaseFile, FindData
from judge.workspace.discovery.tree import PAIR_SUFFIXES, YAML_SUFFIXES, Entry, Tree, is_within
from judge.workspace.kinds.format import FindProgram
from judge.workspace.kinds.registry import format_of
from judge.workspace.spec.read import Spec
from judge.workspace.yaml.fields import suggest

LOOSE_GROUP = "cases"
"""The group of the pairs that lie directly in a problem's folder of cases."""


class CaseGatherer:
    """Collects one problem's cases. With `hides_values`, errors quote no values from the files."""

    def __init__(
        self, spec: Spec, find_checker: FindProgram, diagnostics: Diagnostics, hides_values: bool
    ) -> None:
        self._spec = spec
        self._find_checker = find_checker
        self._diagnostics = diagnostics
        self._hides_values = hides_values
        self._cases: dict[str, Case] = {}
        self._data_files: set[str] = set()
        """The paths in the workspace that cases have named under `files` or `expected_files`."""
        self._guessed: dict[str, list[str]] = {}
        """The paths of the pairs' files that are converted on a guess, by the guessed encoding."""

    def gather(self, tree: Tree, folder: Entry) -> tuple[Case, ...]:
        """Return the cases of the files that have no errors, in the order used in reports.

        Some may be `packed`.
        """
        entries = list(tree.walk(folder))
        yamls = filter(_is_yaml, entries)
        files = [(os.path.splitext(entry.below(folder))[0], entry) for entry in yamls]
        # Until the YAML is read, it is not known which of the other files are its data.
        pairs = self._find_pairs(entries, folder, Diagnostics())
        groups = {group for group, _ in files} | {stem.rpartition("/")[0] for stem in pairs}
        self.check_groups(groups)
        with _gc_paused():
            for group, entry in files:
                self._read_file(group, entry, partial(self._find_data, tree, folder, entry))
        others = [entry for entry in entries if entry.path not in self._data_files]
        pairs = self._find_pairs(others, folder, self._diagnostics)
        for stem in sorted(pairs, key=natural_key):
            self._read_pair(stem, pairs[stem])
        self._report_guesses()
        order = {group: rank for rank, group in enumerate(sorted(groups, key=natural_key))}
        return tuple(sorted(self._cases.values(), key=lambda case: order[case.group]))

    def _find_pairs(
        self, entries: Iterable[Entry], folder: Entry, diagnostics: Diagnostics
    ) -> dict[str, dict[str, Entry]]:
        """Return the `.in` and answer files by stem and suffix. Report other non-YAML files."""
        pairs: dict[str, dict[str, Entry]] = {}
        for entry in filterfalse(_is_yaml, entries):
            stem, suffix = os.path.splitext(entry.below(folder))
            may_hold_cases = entry.is_folder or suffix in ("", *YAML_SUFFIXES, *PAIR_SUFFIXES)
            skip = partial(_skip, diagnostics, entry)
            if entry.error and may_hold_cases:
                # Judging on without these cases could pass a wrong solution.
                diagnostics.error(entry.path, entry.error)
            elif entry.error:
                skip(entry.error)
            elif suffix not in PAIR_SUFFIXES:
                help = "cases are in .yaml files (JSON is valid there), or in .in and .ans pairs"
                skip("it is not a case file", help)
            elif not format_of(self._spec.problem.kind).takes_file_pairs:
                help = "write its cases in a .yaml file"
                skip(f"{suffix} files are for problems without a function", help)
            else:
                stem = stem if "/" in stem else f"{LOOSE_GROUP}/{stem}"
                if (first := pairs.setdefault(stem, {}).setdefault(suffix, entry)) is not entry:
                    message = f"{first.path} is a file of the same case"
                    diagnostics.error(entry.path, message, "rename one of them")
        return pairs

    def _find_data(self, tree: Tree, folder: Entry, case_file: Entry, path: str) -> Path:
        start = posixpath.dirname(case_file.path)
        name = posixpath.normpath(posixpath.join(start, path))
        help = f"give a path from {start}/"
        if not is_within(name, folder.path) or "\0" in name:
            raise InputError(f"the file is not in {folder.path}/", None, help, f": {quoted(path)}")
        self._data_files.add(name)
        if not (real := tree.file(name)) or not os.access(real, os.R_OK):
            raise InputError("there is no such file to read", None, help, f": {quoted(name)}")
        return Path(real)

    def check_groups(self, present: set[str]) -> None:
        """Report the groups that the spec names but that have no cases."""
        names = {mention.name for mention in self._spec.groups}
        unnamed = {outer for group in present for outer in _enclosing(group)} - names
        generated = {group.name for group in self._spec.problem.groups if group.generate}
        for mention in self._spec.required_groups:
            if not any(map(Group(mention.name).holds, present | generated)):
                message = f"the required group {quoted(mention.name)} has no cases"
                help = "add its cases, or remove it from 'requires'"
                if mention.name not in names:
                    help = suggest(mention.name, sorted(names | unnamed), "groups")
                self._diagnostics.error(self._spec.problem.path, message, help, mention.line)
        for mention in self._spec.groups:
            if any(map((group := Group(mention.name)).holds, present)):
                continue
            message = f"the group {quoted(mention.name)} has no cases"
            if any(map(group.holds, generated)):
                help = f"run `judge generate {self._spec.problem.id}`"
                self._diagnostics.warn(self._spec.problem.path, message, help, mention.line)
            elif close := closest(re.sub(r"\.ya?ml$", "", mention.name), unnamed):
                # A typo in a group's name would show that group's hidden cases to everyone.
                help = f"did you mean '{close}'?"
                self._diagnostics.error(self._spec.problem.path, message, help, mention.line)
                self._hides_values = True
            else:
                help = "add its cases, or remove it from the spec"
                self._diagnostics.warn(self._spec.problem.path, message, help, mention.line)

    def case_file(self, group: str, path: str) -> CaseFile:
        problem, compare = self._spec.problem, self._spec.comparison(group)
        hidden, needs_answers = problem.hides(group), self._needs_answers(group)
        return CaseFile(problem, path, group, compare, hidden, self._find_checker, needs_answers)

    def _read_file(self, group: str, entry: Entry, find_data: FindData) -> None:
        file = replace(self.case_file(group, entry.path), find_data=find_data)
        added, is_hidden = [], file.hidden or self._hides_values
        with self._diagnostics.reading(entry.path, is_hidden) as diagnostics:
            for case in cached_cases(read_yaml_text(entry.real), entry.real, file, diagnostics):
                with diagnostics:
                    added.append(self.add(case))
        if diagnostics.errors:
            for case_id in added:
                del self._cases[case_id]
        elif not added:
            _skip(self._diagnostics, entry, "it holds no cases")

    def _read_pair(self, stem: str, files: dict[str, Entry]) -> None:
        given, answer = files.get(".in"), files.get(".ans") or files.get(".out")
        group, _, name = stem.rpartition("/")
        default = format_of(self._spec.problem.kind).default_answer
        unstated = default if self._needs_answers(group) else Absent.ANSWER
        if not given or (not answer and unstated is None):
            lacking = f"{name}.ans or {name}.out" if given else f"{name}.in"
            for entry in files.values():
                _skip(self._diagnostics, entry, f"there is no {lacking} beside it")
            return
        if len(files) == len(PAIR_SUFFIXES):
            _skip(self._diagnostics, files[".out"], f"{name}.ans is the answer")
        for entry in filter(None, (given, answer)):
            try:
                if encoding := check_case_text(entry.real):
                    self._guessed.setdefault(encoding, []).append(entry.path)
            except InputError as error:
                self._diagnostics.add(error.at(entry.path))
                return
        case = Case(
            group,
            name,
            Path(given.real),
            Path(answer.real) if answer else unstated,
            self._spec.comparison(group),
            hidden=self._spec.problem.hides(group),
            location=Location(given.path),
        )
        with self._diagnostics.reading(given.path):
            self.add(case)

    def _report_guesses(self) -> None:
        for encoding, (first, *rest) in self._guessed.items():
            others = f", like {count(len(rest), 'other file')}," if rest else ""
            message = f"the file{others} is read as {encoding}, because of its zero bytes"
            help = (
                "if it is text, save it as UTF-8; if the zero bytes are data, put the case in a"
                ' .yaml file, and write each as "\\0"'
            )
            self._diagnostics.warn(first, message, help)

    def _needs_answers(self, group: str) -> bool:
        return self._spec.problem.answers_in(group) is Answers.CASES

    def add(self, case: Case) -> str:
        if (first := self._cases.setdefault(case.id, case)) is not case:
            line = case.location.line if case.location else None
            help = f"rename this one or the one at {first.location}"
            raise InputError(f"duplicate case name {quoted(case.name)}", line, help)
        return case.id


def _is_yaml(entry: Entry) -> bool:
    return not entry.error and os.path.splitext(entry.name)[1] in YAML_SUFFIXES


def _skip(diagnostics: Diagnostics, entry: Entry, reason: str, help: str = "") -> None:
    diagnostics.warn(entry.path, f"not used: {reason}", help)


@contextmanager
def _gc_paused() -> Iterator[None]:
    """Pause the garbage collector: reading long arrays makes many objects, and no cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _enclosing(group: str) -> Iterable[str]:
    """Yield a group's name, and then the name of each group that contains it."""
    while group:
        yield group
        group = group.rpartition("/")[0]
