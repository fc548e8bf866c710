"""Read a Polygon package's own programs, graders and solutions."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass

from judge.importers.packages import programs
from judge.importers.packages.package import Package, UnsupportedError
from judge.importers.polygon.descriptor import Element, note
from judge.languages.catalogue import Catalogue, entry_of
from judge.model.diagnostic import InputError, quoted
from judge.model.settings import BuildSettings
from judge.model.source import Source, SourceFile
from judge.model.verdict import Expectation
from judge.workspace.discovery.layout import read_program_file
from judge.workspace.discovery.tree import is_ignored
from judge.workspace.spec.builds import module_name

_TAGS = {
    **dict.fromkeys(("main", "accepted"), Expectation.ACCEPTED),
    **dict.fromkeys(("wrong-answer", "presentation-error"), Expectation.WRONG_ANSWER),
    "time-limit-exceeded": Expectation.TIME_LIMIT_EXCEEDED,
    "memory-limit-exceeded": Expectation.MEMORY_LIMIT_EXCEEDED,
    "runtime-error": Expectation.RUN_TIME_ERROR,
    **dict.fromkeys(("rejected", "failed"), Expectation.REJECTED),
    "time-limit-exceeded-or-memory-limit-exceeded": Expectation.REJECTED,
    "time-limit-exceeded-or-accepted": Expectation.ANY_VERDICT,
}
_PYTHON_2 = re.compile(r"python\.(?:pypy)?2")
_STATEMENT_RESOURCES = (".sty", ".tex", ".ftl")
_GRADER_LANGUAGES = ("c", "cpp", "java")


@dataclass(frozen=True, slots=True)
class Solutions:
    files: dict[str, bytes]
    """The code of each solution, by its name in the workspace."""
    reference: str | None


class Sources:
    """Reads a package's code. The problem's own programs all go in one folder, `problems/<id>/`."""

    def __init__(self, package: Package, root: Element, catalogue: Catalogue) -> None:
        self._package, self._root, self._catalogue = package, root, catalogue
        self.files: dict[str, bytes] = {}
        """The programs and resources that were read, by their paths below `problems/`."""
        self._executables = {
            posixpath.splitext(_file_name(source))[0]: source
            for source in root.all("files/executables/executable/source")
        }

    def program(self, source: Element) -> Source:
        """Read a program from its `<source>`. Raise UnsupportedError if the judge cannot run it."""
        file = self._code(source)
        if b"ru.ifmo.testlib" in file.data:
            raise UnsupportedError(f"{file.name} needs testlib4j, which is a jar", source.place)
        language = entry_of(self._catalogue.language_of(file.name))
        return Source(self._kept(source, file, self._package.id), language=language)

    def generator(self, name: str, test: Element) -> Source:
        """Read the generator that a test's command names."""
        stem = name if name in self._executables else posixpath.splitext(name)[0]
        if stem not in self._executables:
            raise UnsupportedError(f"no executable is named {quoted(name)}", test.place)
        return self.program(self._executables[stem])

    def add_resources(self) -> None:
        """Put the resources, such as `testlib.h`, beside the programs, if there are any."""
        if not self.files:
            return
        for resource in self._root.all("files/resources/file"):
            assets = _assets(resource)
            if assets != {"solution"} and not resource.get("path").endswith(_STATEMENT_RESOURCES):
                try:
                    self._kept(resource, self._read(resource), self._package.id)
                except InputError as error:
                    self._package.note_loss("a resource is left out", error)

    def graders(self) -> Iterator[BuildSettings]:
        """Yield a grader for each language whose solutions are built with some resources."""
        by_language: dict[str, list[Element]] = {}
        for resource in self._root.all("files/resources/file"):
            if "solution" not in _assets(resource):
                continue
            for types in resource.get("for-types").split(";"):
                language = re.split(r"[^a-z]", types.strip())[0]
                by_language.setdefault(language, []).append(resource)
        for language, resources in by_language.items():
            files = {resource: self._read(resource) for resource in resources}
            mains = [key for key, file in files.items() if programs.has_main(language, file.data)]
            if language not in _GRADER_LANGUAGES or len(mains) != 1:
                names = ", ".join(file.name for file in files.values())
                help = "Only a C, C++ or Java grader with one main is imported."
                note(self._package, resources[0], f"solutions are not built with {names}", help)
                continue
            folder = f"{self._package.id}_grader/{language}"
            ordered = sorted(files, key=lambda resource: resource not in mains)
            grader = tuple(self._kept(resource, files[resource], folder) for resource in ordered)
            yield BuildSettings(
                language, grader=grader, module=module_name(self._package.id, language)
            )

    def solutions(self) -> Solutions:
        package, files, reference = self._package, dict[str, bytes](), None
        for solution in self._root.all("assets/solutions/solution"):
            source, tag = solution.required("source"), solution.get("tag")
            try:
                if tag == "do-not-run":
                    raise solution.error(f"{_file_name(source)} has the tag do-not-run")
                file = self._code(source)
                name = f"{_TAGS.get(tag, Expectation.ANY_VERDICT).name.lower()}/{file.name}"
                if name in files:
                    raise source.error(f"another is already imported as {name}")
            except InputError as error:
                package.note_loss("a solution is left out", error, error.help)
                continue
            if tag not in _TAGS:
                note(package, solution, f"the tag {quoted(tag)} is unknown, so this is {name}")
            if solution.first("extra-tags"):
                note(package, solution, f"ignored: the tags of {file.name} for single groups")
            package.used.add(f"{source.get('path')}.desc")  # It repeats the tag.
            files[name] = file.data
            reference = name if tag == "main" else reference
        accepted = (name for name in files if Expectation.of(name) is Expectation.ACCEPTED)
        return Solutions(files, reference or next(accepted, None))

    def _code(self, source: Element) -> SourceFile:
        """Read a source file, and give it a suffix that the judge knows."""
        file = self._read(source)
        files = {file.name: file.data}
        try:
            if _PYTHON_2.match(source.get("type")):
                raise InputError("Python 2 is not supported")
            language = programs.find_language(files, self._catalogue)
            program = programs.to_program(files, language).judgeable(self._catalogue)
        except InputError as error:
            message = f"{file.name}: {error.message}"
            raise UnsupportedError(message, source.place, error.help) from None
        return SourceFile(program.main, file.data)

    def _read(self, element: Element) -> SourceFile:
        path, name = element.path("path"), _file_name(element)
        if not name or (entry := self._package.entry(path)) is None or entry.is_folder:
            raise element.error(f"the package has no file {quoted(path)}")
        if is_ignored(name):
            raise element.error(f"a workspace ignores files with a name like {quoted(name)}")
        self._package.used.add(path)
        with self._package.reading(path):
            return read_program_file(entry.real, name, self._catalogue)

    def _kept(self, element: Element, file: SourceFile, folder: str) -> SourceFile:
        name = f"{folder}/{file.name}"
        if self.files.setdefault(name, file.data) != file.data:
            raise element.error(f"two different files are named {quoted(file.name)}")
        return SourceFile(name, file.data)


def _file_name(element: Element) -> str:
    return posixpath.basename(element.get("path"))


def _assets(resource: Element) -> set[str]:
    """Return the kinds of program that a resource is for, if it names any."""
    return {asset.get("name") for asset in resource.all("assets/asset")}
