"""Build and run stdin/stdout programs by the commands of a `LanguageEntry`."""

import json
import os
import posixpath
import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from judge.files.cache import own_digest
from judge.languages import sources
from judge.languages.commands.installation import Installation, NotInstalledError
from judge.languages.commands.messages import REFUSAL, compile_error, crash_reply
from judge.languages.language import (
    EXECUTABLE,
    OWN_FILES,
    BuildFolder,
    CompileError,
    Tool,
    ToolOutput,
    TransientCompileError,
)
from judge.languages.reply import Reply
from judge.model.diagnostic import JudgeError
from judge.model.limits import MB, TOOL_LIMITS, Limits
from judge.model.source import Command, GradedFile, LanguageEntry, Source, SourceFile
from judge.model.text import shorten
from judge.sandbox.program import Execution, Program

_OWN = f"out/{OWN_FILES}"
_NAMES = "names.json"
"""The file that maps each source's path, main first, to the name that the user knows it by."""
_LOCALE = {"LC_ALL": "C.UTF-8"}
_MAIN = re.compile(r"\b(?:func|fun|fn|def|void|int)\s+main\s*\(")
_TRIAL_LIMITS = Limits(time=20, memory=512 * MB)
_RUN_HELP = (
    "'run' can start no other process, so name the program itself and not a script that starts it;"
    " name any other path that it needs under 'read'"
)


class CommandLanguage:
    """A language that builds and runs programs with the commands of its entry."""

    read_help = ""
    """The advice to show when the sandbox denies a command access to a path."""

    def __init__(self, entry: LanguageEntry) -> None:
        self.entry = entry

    def toolchain(self) -> str | None:
        try:
            return Installation.find(self.entry).version
        except NotInstalledError:
            return None

    def requirement(self) -> str:
        try:
            Installation.find(self.entry)
        except NotInstalledError as error:
            return f"install {self.entry.name}: {error}"
        return f"install {self.entry.name}"

    def fingerprint(self) -> str:
        return Installation.find(self.entry).fingerprint + own_digest("languages")

    def program_stub(self) -> str:
        return self.entry.stub

    def build_driver(self, folder: BuildFolder) -> None:
        """Run the entry's `prepare` commands, whose cache every later build starts from."""
        for path in Installation.find(self.entry).named_paths:
            if not os.path.exists(path):
                raise self._entry_error(f"{path}, under 'read', does not exist")
        for command in self.entry.prepare:
            output = self.run_command(command, folder, {"cache": str(folder.path / "out")})
            if not output.succeeded:
                raise self._entry_error(f"`{' '.join(command)}` failed", output.text)

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        main = self.main_path(source)
        files = [replace(source.main, name=main), *source.own_files[1:]]
        libraries = [file for file in source.companions if file.is_library]
        for file in reversed(files + libraries):
            folder.write(f"{_OWN}/{file.name}", file.data)
        others = (file.name for file in files[1:] if file.name.endswith(self.entry.suffixes))
        names = {main: source.main.name, **{name: name for name in others if name != main}}
        units = [main, *(file.name for file in source.companions if self.is_unit(file, main))]
        values = _placeholders(folder.path / "out", main)
        values |= {"source": _as_argument(main), "cache": str(folder.path / "driver")}
        for command in self.entry.build:
            output = self.run_command(command, folder, values, list(map(_as_argument, units)), _OWN)
            if not output.succeeded:
                raise _failed_build(output.text, names, self.read_help)
        if (program := Path(values["program"])).is_file():
            program.chmod(0o755)  # A confined compiler cannot change a mode.
        elif "{program}" in self.entry.run and not program.exists():
            raise CompileError(f"`{' '.join(self.entry.build[-1])}` made no {{program}}")
        folder.write(f"out/{_NAMES}", json.dumps(names).encode())

    def main_path(self, source: Source) -> str:
        """Return the main file's path in the build. In a folder program it keeps its own name."""
        return source.entry if source.folder else sources.plain_name(source.main.name)

    def is_unit(self, file: SourceFile, main: str) -> bool:
        """Whether to list a file in `{sources}`. A file with its own `main` is left out."""
        is_source = file.name.endswith(self.entry.suffixes) and file.name != main
        is_graded = isinstance(file, GradedFile)
        return is_source and (is_graded or not _MAIN.search(sources.code_only(file.text)))

    def launch(self, built: Path, limits: Limits) -> Program:
        installation = Installation.find(self.entry)
        main = next(iter(read_names(built)))
        values = _placeholders(built, main) | {"memory": str(limits.memory // MB)}
        return Program(
            installation.command(self.entry.run, values),
            environment=tuple((_LOCALE | installation.environment(values)).items()),
            readable=(str(built), *installation.readable_to_run()),
            # By default each thread reserves a stack as large as the main thread's limit.
            reserve=3 * 2**30 + 32 * limits.memory,
        )

    def explain(
        self, execution: Execution, reply: Reply | None, folder: BuildFolder
    ) -> Reply | None:
        return crash_reply(execution.stderr, read_names(folder.path), reply)

    def run_command(
        self,
        command: Command,
        folder: BuildFolder,
        values: Mapping[str, str],
        units: Sequence[str] = (),
        directory: str = "",
    ) -> ToolOutput:
        installation = Installation.find(self.entry)
        values = {**values, "memory": str(TOOL_LIMITS.memory // 2 // MB)}
        words = installation.command(command, values)
        environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": str(folder.path)}
        tool = Tool(
            tuple(arg for word in words for arg in (units if word == "{sources}" else [word])),
            installation.readable_to_build(),
            tuple((environment | _LOCALE | installation.environment(values)).items()),
            reserve=2 * TOOL_LIMITS.memory,
            directory=directory,
        )
        folder.note_read(installation.named_paths)
        return folder.run(tool)

    def _entry_error(self, what: str, output: str = "", help: str = "") -> JudgeError:
        output = shorten(" ".join(output.split()), 400)
        help = help or (self.read_help if REFUSAL.search(output) else "")
        message = f"the language {self.entry.name} does not work: {what}"
        return JudgeError(f"{message}: {output}" if output else message, help=help)


class WorkspaceLanguage(CommandLanguage):
    """A language from `languages.yaml`, tested first so that no solution is blamed for it."""

    read_help = "if the language needs that path, name it under 'read' in languages.yaml"

    def build_driver(self, folder: BuildFolder) -> None:
        super().build_driver(folder)
        out, prepared = folder.path / "out", folder.path / "prepared"
        shutil.copytree(out, folder.path / "driver")
        out.rename(prepared)
        self._self_test(folder)
        shutil.rmtree(out)
        prepared.rename(out)

    def _self_test(self, folder: BuildFolder) -> None:
        """Build and run the entry's sample, and raise JudgeError if that fails.

        With no sample, an empty program is used, and only a denied permission counts as a failure.
        """
        entry = self.entry
        try:
            self.build_program(entry.sample_source, folder)
        except CompileError as error:
            if entry.sample or isinstance(error, TransientCompileError):
                commands = "; ".join(map(" ".join, entry.build))
                output = error.details or error.message
                raise self._entry_error(f"`{commands}` failed", output) from None
            return
        program = self.launch(folder.path / "out", _TRIAL_LIMITS)
        execution = folder.run_program(program, _TRIAL_LIMITS, b"21\n")
        output = (execution.stderr or execution.stdout).decode(errors="replace")
        command, was_denied = f"`{' '.join(entry.run)}`", REFUSAL.search(output)
        if execution.status and (entry.sample or was_denied):
            raise self._entry_error(f"{command} failed", output, _RUN_HELP if was_denied else "")
        if entry.sample and execution.stdout.split() != [b"42"]:
            raise self._entry_error(f"given 21, its sample must print 42, and {command} did not")


def _placeholders(built: Path, main: str) -> dict[str, str]:
    files = built / OWN_FILES
    return {"source": str(files / main), "folder": str(files), "program": str(built / EXECUTABLE)}


def read_names(built: Path) -> dict[str, str]:
    """Return each source's path in a build, main first, with the name that the user knows."""
    return dict(json.loads((built / _NAMES).read_bytes()))


def _as_argument(path: str) -> str:
    return posixpath.join(".", path) if path.startswith(("-", "@")) else path


def _failed_build(text: str, names: Mapping[str, str], help: str) -> CompileError:
    error = compile_error(text, names)
    if not (refusal := next(filter(REFUSAL.search, text.splitlines()), None)):
        return error
    message = "; ".join(filter(None, (shorten(refusal.strip(), 300), help)))
    return TransientCompileError(message, error.line, error.details, error.file)
