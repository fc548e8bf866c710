"""Read and write a language's `flags`, `include` and `grader`, in a spec or `languages.yaml`."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from judge.languages.catalogue import language_of
from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.settings import BuildSettings, IncludedFolder
from judge.model.source import SourceFile
from judge.workspace.spec.programs import read_arguments
from judge.workspace.yaml.emit import inline
from judge.workspace.yaml.fields import Mention, read_list, read_mention, read_text, split_command
from judge.workspace.yaml.nodes import Node

BUILD_KEYS = {
    "python": ("grader",),
    **dict.fromkeys(("c", "cpp", "java", "rust", "go"), ("flags", "include", "grader")),
}
"""The keys that each language takes."""
_FOLDER_FLAG = re.compile("-[ILB]|-isystem|-iquote|-idirafter|--sysroot|-cp$|--?class-?path")


@dataclass(frozen=True, slots=True)
class BuildKeys:
    """One language's keys as they are written, before the files that they name are read."""

    flags: tuple[str, ...] = ()
    include: tuple[Mention, ...] = ()
    grader: tuple[Mention, ...] = ()


class BuildFiles(Protocol):
    """Reads the files that the keys name. Each method may raise InputError."""

    def included_folder(self, path: str) -> IncludedFolder: ...

    def grader_file(self, path: str) -> SourceFile: ...


def read_build_keys(fields: Mapping[str, Node], diagnostics: Diagnostics) -> BuildKeys:
    """Read those of a language's keys that say how solutions are built."""
    keys = BuildKeys()
    for key, node in fields.items():
        with diagnostics:
            if key == "flags":
                keys = replace(keys, flags=_read_flags(node))
            elif key in ("include", "grader"):
                is_lone = type(node.value) is str and not node.is_null
                items = [node] if is_lone else read_list(node, key)
                paths = tuple(read_mention(item, f"a path under {key}") for item in items)
                keys = replace(keys, **{key: paths})  # type: ignore[arg-type]
    return keys


def _read_flags(node: Node) -> tuple[str, ...]:
    if type(node.value) is str and not node.is_null:
        flags = tuple(split_command(read_text(node, "flags"), "flags", node.line))
    else:
        flags = read_arguments(node, "flags")
    if flag := next(filter(_FOLDER_FLAG.match, flags), None):
        message = f"the flag {quoted(flag)} names a folder, which a compiler is not given"
        raise InputError(message, node.line, "name the folder under 'include'")
    return flags


def with_keys(
    build: BuildSettings, keys: BuildKeys, files: BuildFiles, diagnostics: Diagnostics
) -> BuildSettings:
    """Return `build` with the keys' flags and files added. Its own folders are searched last."""
    folders, grader = [], []
    for path in keys.include:
        with diagnostics.on_line(path.line):
            folders.append(files.included_folder(posixpath.normpath(path.name)))
    for path in keys.grader:
        with diagnostics.on_line(path.line):
            grader.append(files.grader_file(posixpath.normpath(path.name)))
    grader.sort(key=lambda file: language_of(file.name) != build.language)
    if len(grader) == len(keys.grader) > 0 and language_of(grader[0].name) != build.language:
        with diagnostics:
            message = f"no file of the grader is in {build.language}"
            raise InputError(message, keys.grader[0].line, "name the file that holds main")
    flags, include = (*build.flags, *keys.flags), (*folders, *build.include)
    return replace(build, flags=flags, include=include, grader=tuple(grader))


def build_settings(
    problem_id: str,
    stated: Mapping[str, BuildKeys],
    files: BuildFiles,
    diagnostics: Diagnostics,
    of_workspace: Iterable[BuildSettings] = (),
) -> tuple[BuildSettings, ...]:
    """Return a problem's settings for each language: the workspace's, with the spec's added."""
    builds = {build.language: build for build in of_workspace}
    for language, keys in stated.items():
        build = with_keys(builds.get(language, BuildSettings(language)), keys, files, diagnostics)
        module = module_name(problem_id, language)
        builds[language] = replace(build, module=module if build.grader else "")
    return tuple(builds.values())


def module_name(problem_id: str, language: str) -> str:
    """Return the name, without a suffix, that a solution's file has beside a grader."""
    # Go leaves files such as `primality_test.go` out of a build, and imports none by its name.
    return "solution" if language == "go" else re.sub(r"\W", "_", problem_id)


def build_lines(build: BuildSettings) -> list[str]:
    lists = {
        "flags": build.flags,
        "include": tuple(folder.path for folder in build.include),
        "grader": tuple(file.name for file in build.grader),
    }
    return [f"{key}: {inline(items)}" for key, items in lists.items() if items]
