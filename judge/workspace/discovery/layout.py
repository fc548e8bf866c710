"""Work out which files of a workspace belong to which problem, and read the shared ones."""

import os
import posixpath
import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from judge.files.reading import read_data_file, read_source
from judge.languages.catalogue import BUILT_IN, HEADER_SUFFIXES, Catalogue, entry_of
from judge.model.diagnostic import Diagnostics, InputError, did_you_mean, quoted
from judge.model.settings import BuildSettings, IncludedFolder
from judge.model.source import Source, SourceFile
from judge.model.text import natural_key
from judge.workspace.discovery.included_folders import read_included
from judge.workspace.discovery.includes import with_outer_includes
from judge.workspace.discovery.tree import CONTENT_FOLDERS, YAML_SUFFIXES, Entry, Tree
from judge.workspace.language_entries import LANGUAGES_FILE, read_languages
from judge.workspace.spec.builds import with_keys
from judge.workspace.yaml.fields import suggest

LIBRARY_FOLDER = "_lib"


@dataclass(frozen=True, slots=True)
class ProblemFiles:
    id: str
    spec: Entry
    second_spec: Entry | None
    """The problem's `.yml` spec if it also has a `.yaml` one, which is an error."""
    hooks: Entry | None
    testcases: Entry | None
    solutions: Entry | None


class Layout:
    """An index of `problems/`, `testcases/` and `solutions/`. It reads shared files on demand."""

    def __init__(self, root: Path) -> None:
        self.tree = Tree(root)
        self._language_diagnostics = Diagnostics()
        self.catalogue, build_keys = read_languages(root, self._language_diagnostics)
        self._tops = [self.tree.top(name) for name in CONTENT_FOLDERS]
        self._listings = [
            {entry.below(top): entry for entry in self.tree.children(top)} for top in self._tops
        ]
        self._problems, self._testcases, self._solutions = self._listings
        self._programs: dict[str, Source] = {}
        self._libraries: dict[str, list[SourceFile]] = {}
        splits = (os.path.splitext(name) for name in self._problems)
        ids = {stem for stem, suffix in splits if suffix in YAML_SUFFIXES} - {LIBRARY_FOLDER}
        self.problems = {stem: self._files_of(stem) for stem in sorted(ids, key=natural_key)}
        self._graders: set[str] = set()
        self._included: dict[str, IncludedFolder] = {}
        with self._language_diagnostics.reading(LANGUAGES_FILE) as diagnostics:
            self.builds = tuple(
                with_keys(BuildSettings(language), keys, self, diagnostics)
                for language, keys in build_keys.items()
            )
            """What `languages.yaml` has every solution built with, for each language."""

    def find(self, problem_id: str) -> ProblemFiles:
        if problem_id not in self.problems:
            help = suggest(problem_id, self.problems, "problems")
            raise InputError(f"there is no problem {quoted(problem_id)}", help=help)
        return self.problems[problem_id]

    def guarded(self, files: ProblemFiles) -> list[Entry]:
        """Return the folders that a symlink among this problem's solutions may not lead into."""
        folders = (files.testcases, files.solutions, self._solutions.get(LIBRARY_FOLDER))
        return [*self._tops, *filter(None, folders)]

    def hooks_source(self, hooks: Entry) -> Source:
        """Read a hooks file, with `problems/_*.py` as its companions."""
        main = read_source(hooks.real, hooks.name)
        entries = (entry for entry in self._problems.values() if entry is not hooks)
        companions = filter(_is_hook_companion, entries)
        return Source(main, tuple(_read_shared(entry, entry.name) for entry in companions))

    def program(self, name: str, role: str) -> Source:
        """Read a checker, interactor, validator or generator. `role` is what messages call it.

        A program in a folder gets that folder's other files, and those that it includes. A C or
        C++ file directly in `problems/` gets the headers there.
        """
        name = name and posixpath.normpath(name)
        if name not in self._programs:
            self._programs[name] = self._read_program(name, role)
        return self._programs[name]

    def grader_file(self, path: str) -> SourceFile:
        """Read one of a grader's files, by its path below `problems/`."""
        files = self._files_around(path)
        if path not in files or files[path].is_folder:
            help = did_you_mean(path, files) or "give its path below problems/"
            raise InputError(f"the grader's {quoted(path)} is not a file in problems/", help=help)
        self._refuse_hooks(path, "grader")
        self._graders.add(path)
        return _read_shared(files[path], path, self.catalogue)

    def included_folder(self, path: str) -> IncludedFolder:
        """Read a folder that `include` names, by its path from the root."""
        if path not in self._included:
            secret = [self._tops[1], self._tops[2], *self._testcases.values()]
            library = self._solutions.get(LIBRARY_FOLDER)
            self._included[path] = read_included(self.tree, path, self._tops[0], secret, library)
        return self._included[path]

    def library(self, name: str) -> list[SourceFile]:
        """Read a module of `solutions/_lib/`, or every module of a package there."""
        name = name.removesuffix(".py")
        if name not in self._library_files:
            help = suggest(name, self._library_files, "libraries")
            raise InputError(f"there is no library {quoted(name)} in solutions/_lib/", help=help)
        if name not in self._libraries:
            files = self._library_files[name].items()
            read = (_read_shared(entry, path) for path, entry in files)
            self._libraries[name] = [replace(file, is_library=True) for file in read]
        return self._libraries[name]

    def report_languages(self, diagnostics: Diagnostics) -> None:
        diagnostics.warnings += self._language_diagnostics.warnings
        diagnostics.errors += self._language_diagnostics.errors

    def report_unreadable(self, diagnostics: Diagnostics) -> None:
        for top, entries in zip(self._tops, self._listings, strict=True):
            if entry := entries.get(""):
                diagnostics.error(top.path, entry.error)

    def report_strays(self, diagnostics: Diagnostics) -> None:
        """Warn of files that belong to no problem. Call it after the specs have been read."""
        included = (path.removeprefix("problems/") for path in self._included)
        programs = {name.partition("/")[0] for name in (*self._programs, *self._graders, *included)}
        loose = (source for name, source in self._programs.items() if "/" not in name)
        programs |= {header.name for source in loose for header in source.companions}
        for name, entry in self._problems.items():
            stem, suffix = os.path.splitext(name)
            is_known = stem in self.problems and suffix in (*YAML_SUFFIXES, ".py")
            is_used = is_known or name in programs or _is_hook_companion(entry)
            # Only a spec can say that a file is a program, and a broken spec may have failed to.
            is_code = entry.is_folder or self.catalogue.is_code(name)
            if name and not is_used and not (diagnostics.errors and is_code):
                hooks = [f"{problem}.py" for problem in self.problems if suffix == ".py"]
                close = did_you_mean(name, hooks)
                help = close or "a spec is problems/<id>.yaml, and its hooks are problems/<id>.py"
                diagnostics.warn(entry.path, "not used: it is no spec, hooks file or checker", help)
        for entry in (*self._testcases.values(), *self._solutions.values()):
            if entry.path == f"solutions/{LIBRARY_FOLDER}" or "/" not in entry.path:
                continue
            top = entry.path.partition("/")[0]
            if not entry.is_folder:
                reason = entry.error or "it is in no problem's folder"
                diagnostics.warn(entry.path, f"not used: {reason}", f"move it to {top}/<problem>/")
            elif entry.name not in self.problems:
                help = did_you_mean(entry.name, self.problems) or f"add problems/{entry.name}.yaml"
                diagnostics.warn(entry.path, "not used: the folder matches no problem", help)

    def _files_of(self, problem_id: str) -> ProblemFiles:
        specs = [self._problems.get(problem_id + suffix) for suffix in YAML_SUFFIXES]
        spec, *others = filter(None, specs)
        testcases, solutions = (
            entry if entry and entry.is_folder else None
            for entry in (self._testcases.get(problem_id), self._solutions.get(problem_id))
        )
        hooks = self._problems.get(f"{problem_id}.py")
        second = others[0] if others else None
        return ProblemFiles(problem_id, spec, second, hooks, testcases, solutions)

    @cached_property
    def _library_files(self) -> dict[str, dict[str, Entry]]:
        libraries: dict[str, dict[str, Entry]] = {}
        if folder := self._solutions.get(LIBRARY_FOLDER):
            for entry in self.tree.walk(folder):
                if (path := entry.below(folder)).endswith(".py"):
                    name = path.partition("/")[0].removesuffix(".py")
                    libraries.setdefault(name, {})[path] = entry
        return libraries

    def _files_around(self, name: str) -> dict[str, Entry]:
        """List the folder of `problems/` that a path starts with, or else `problems/` itself."""
        top = self._problems.get(name.partition("/")[0])
        if top and top.is_folder:
            return {entry.below(self._tops[0]): entry for entry in self.tree.walk(top)}
        return self._problems

    def _refuse_hooks(self, name: str, role: str) -> None:
        if name.removesuffix(".py") in self.problems and name.endswith(".py"):
            article = "an" if role[0] in "aeiou" else "a"
            message = f"problems/{name} is a hooks file, so it cannot be {article} {role}"
            raise InputError(message, help=f"give the {role} another name")

    def _read_program(self, name: str, role: str) -> Source:
        files = self._files_around(name)
        if name not in files or files[name].is_folder:
            help = did_you_mean(name, filter(self.catalogue.language_of, files))
            help = help or "give the path of the program's main file below problems/"
            raise InputError(f"the {role} {quoted(name)} is not a file in problems/", help=help)
        if (language := self.catalogue.language_of(name)) is None:
            help = f"programs end in {', '.join(self.catalogue.suffixes)}"
            raise InputError(f"the {role} {quoted(name)} is in no known language", help=help)
        self._refuse_hooks(name, role)
        folder = posixpath.dirname(name)
        companions = [
            _read_shared(entry, path[len(folder) + 1 :], self.catalogue)
            for path, entry in files.items()
            if folder and path != name and path.startswith(folder + "/")
        ]
        if not folder and str(language) in ("c", "cpp"):
            headers = (file for file in files.values() if file.name.endswith(HEADER_SUFFIXES))
            companions = [_read_shared(file, file.name) for file in headers if not file.is_folder]
        main = _read_shared(files[name], name, self.catalogue)
        program = Source(main, tuple(companions), language=entry_of(language))
        return with_outer_includes(program, files, lambda path: _read_shared(files[path], path))


def read_program_file(path: str, name: str, catalogue: Catalogue = BUILT_IN) -> SourceFile:
    return (read_source if catalogue.is_code(name) else read_data_file)(path, name)


def _is_hook_companion(entry: Entry) -> bool:
    return entry.name.startswith("_") and entry.name.endswith(".py") and not entry.is_folder


def _read_shared(entry: Entry, name: str, catalogue: Catalogue = BUILT_IN) -> SourceFile:
    """Read a file that another file depends on. An error names the file that could not be read."""
    try:
        return read_program_file(entry.usable_path(), name, catalogue)
    except InputError as error:
        raise InputError(f"cannot use {entry.path}: {error.message}", help=error.help) from None


def without_other_programs(source: Source, spec_text: str, catalogue: Catalogue) -> Source:
    """Drop the companions that the spec names as programs, unless this program's code names them.

    Otherwise editing a generator would count as editing the checker, and no result could be reused.
    """
    folder = source.folder or posixpath.dirname(source.main.name)
    code = [file for file in source.companions if catalogue.is_code(file.name)]
    others = {
        file
        for file in code
        if catalogue.language_of(file.name) and _has_word(spec_text, f"{folder}/{file.name}")
    }
    readers = [source.main, *(file for file in code if file not in others)]
    for reader in readers:
        named = {file for file in others if _mentions(reader, file.name)}
        readers += named
        others -= named
    kept = tuple(file for file in source.companions if file not in others)
    return replace(source, companions=kept)


def _mentions(reader: SourceFile, name: str) -> bool:
    """Whether `reader`'s code names the file `name`. If their suffixes match, its stem will do."""
    stem, suffix = posixpath.splitext(name := posixpath.basename(name))
    word = stem if reader.name.endswith(suffix) else name
    return _has_word(reader.data.decode(errors="replace"), word)


def _has_word(text: str, word: str) -> bool:
    return word in text and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text) is not None
