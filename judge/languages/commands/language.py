"""Build and run stdin/stdout programs by the commands of a `LanguageEntry`."""

import json
import os
import posixpath
import re
import shutil
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from judge.languages import installed, sources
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
from judge.model.source import Command, LanguageEntry, Source, SourceFile
from judge.model.text import shorten
from judge.sandbox.program import Execution, Program

_OWN = f"out/{OWN_FILES}"
_NAMES = "names.json"
"""It maps the path of each source, the main one first, to what its author calls it."""
_LOCALE = {"LC_ALL": "C.UTF-8"}
_MAIN = re.compile(r"\b(?:func|fun|fn|def|void|int)\s+main\s*\(")
_TRIAL_LIMITS = Limits(time=20, memory=512 * MB)
_RUN_HELP = (
    "'run' can start no other process, so name the program itself and not a script that starts it;"
    " name any other path that it needs under 'read'"
)


class CommandLanguage:
    read_help = ""
    """What to do when a command is refused a path."""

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
        return Installation.find(self.entry).fingerprint + installed.own_digest()

    def program_stub(self) -> str:
        return self.entry.stub

    def build_driver(self, folder: BuildFolder) -> None:
        """Run `prepare`. The cache that it leaves is the driver."""
        for path in Installation.find(self.entry).named_paths:
            if not os.path.exists(path):
                raise self._wrong_entry(f"{path}, under 'read', does not exist")
        for command in self.entry.prepare:
            output = self._run(command, folder, {"cache": str(folder.path / "out")})
            if not output.succeeded:
                raise self._wrong_entry(f"`{' '.join(command)}` failed", output.text)

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        main = self.main_path(source)
        files = [replace(source.main, name=main), *source.own_files[1:]]
        for file in reversed(files):
            folder.write(f"{_OWN}/{file.name}", file.data)
        own = (it.name for it in files[1:] if it.name.endswith(self.entry.suffixes))
        names = {main: source.main.name, **{it: it for it in own if it != main}}
        units = [main, *(it.name for it in files[1:] if self.is_unit(it, main))]
        values = _places(folder.path / "out", main)
        values |= {"source": _as_argument(main), "cache": str(folder.path / "driver")}
        for command in self.entry.build:
            output = self._run(command, folder, values, list(map(_as_argument, units)), _OWN)
            if not output.succeeded:
                raise _failed_build(output.text, names, self.read_help)
        if (program := Path(values["program"])).is_file():
            program.chmod(0o755)  # A confined compiler cannot change a mode.
        elif "{program}" in self.entry.run and not program.exists():
            raise CompileError(f"`{' '.join(self.entry.build[-1])}` made no {{program}}")
        folder.write(f"out/{_NAMES}", json.dumps(names).encode())

    def main_path(self, source: Source) -> str:
        """Return where the main file is put. In a folder, the other files may refer to it."""
        return source.entry if source.folder else sources.plain_name(source.main.name)

    def is_unit(self, file: SourceFile, main: str) -> bool:
        """Whether a file is among `{sources}`. One with a main is another program."""
        is_source = file.name.endswith(self.entry.suffixes) and file.name != main
        return is_source and not _MAIN.search(sources.code_only(file.text))

    def launch(self, built: Path, limits: Limits) -> Program:
        found = Installation.find(self.entry)
        values = _places(built, next(iter(_names(built)))) | {"memory": str(limits.memory // MB)}
        return Program(
            found.command(self.entry.run, values),
            environment=tuple((_LOCALE | found.environment(values)).items()),
            readable=(str(built), *found.readable_to_run()),
            # Each thread's stack is by default as large as the first one's may grow.
            reserve=3 * 2**30 + 32 * limits.memory,
        )

    def explain(
        self, execution: Execution, reply: Reply | None, folder: BuildFolder
    ) -> Reply | None:
        return crash_reply(execution.stderr, _names(folder.path), reply)

    def _run(
        self,
        command: Command,
        folder: BuildFolder,
        values: Mapping[str, str],
        units: list[str] | None = None,
        directory: str = "",
    ) -> ToolOutput:
        found = Installation.find(self.entry)
        values = {**values, "memory": str(TOOL_LIMITS.memory // 2 // MB)}
        words = found.command(command, values)
        environment = {"PATH": os.environ.get("PATH", os.defpath), "HOME": str(folder.path)}
        tool = Tool(
            tuple(it for word in words for it in (units or [] if word == "{sources}" else [word])),
            found.readable_to_build(),
            tuple((environment | _LOCALE | found.environment(values)).items()),
            reserve=2 * TOOL_LIMITS.memory,
            directory=directory,
        )
        folder.note_read(found.named_paths)
        return folder.run(tool)

    def _wrong_entry(self, what: str, said: str = "", help: str = "") -> JudgeError:
        said = shorten(" ".join(said.split()), 400)
        help = help or self.read_help * bool(REFUSAL.search(said))
        message = f"the language {self.entry.name} does not work: {what}"
        return JudgeError(f"{message}: {said}" if said else message, help=help)


class WorkspaceLanguage(CommandLanguage):
    """An entry that a user wrote. It is tried first, so that no solution is blamed for it."""

    read_help = "if the language needs that path, name it under 'read' in languages.yaml"

    def build_driver(self, folder: BuildFolder) -> None:
        super().build_driver(folder)
        out, prepared = folder.path / "out", folder.path / "prepared"
        shutil.copytree(out, folder.path / "driver")
        out.rename(prepared)
        self._try(folder)
        shutil.rmtree(out)
        prepared.rename(out)

    def _try(self, folder: BuildFolder) -> None:
        """With no `sample`, an empty program stands in. That may fail, but not by a refusal."""
        entry = self.entry
        try:
            self.build_program(entry.sample_source, folder)
        except CompileError as error:
            if entry.sample or isinstance(error, TransientCompileError):
                commands = "; ".join(map(" ".join, entry.build))
                said = error.details or error.message
                raise self._wrong_entry(f"`{commands}` failed", said) from None
            return
        program = self.launch(folder.path / "out", _TRIAL_LIMITS)
        execution = folder.run_program(program, _TRIAL_LIMITS, b"21\n")
        said = (execution.stderr or execution.stdout).decode(errors="replace")
        command = f"`{' '.join(entry.run)}`"
        if execution.status and (entry.sample or REFUSAL.search(said)):
            help = _RUN_HELP * bool(REFUSAL.search(said))
            raise self._wrong_entry(f"{command} failed", said, help)
        if entry.sample and execution.stdout.split() != [b"42"]:
            raise self._wrong_entry(f"given 21, its sample must print 42, and {command} did not")


def _places(built: Path, main: str) -> dict[str, str]:
    own = built / OWN_FILES
    return {"source": str(own / main), "folder": str(own), "program": str(built / EXECUTABLE)}


def _names(built: Path) -> dict[str, str]:
    return dict(json.loads((built / _NAMES).read_bytes()))


def _as_argument(path: str) -> str:
    return posixpath.join(".", path) if path.startswith(("-", "@")) else path


def _failed_build(text: str, names: Mapping[str, str], help: str) -> CompileError:
    error = compile_error(text, names)
    if not (refusal := next((it for it in text.splitlines() if REFUSAL.search(it)), None)):
        return error
    message = "; ".join(filter(None, (shorten(refusal.strip(), 300), help)))
    return TransientCompileError(message, error.line, error.details, error.file)
