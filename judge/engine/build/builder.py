"""Build a source into a runnable program, reusing an earlier build where possible."""

import os
import sys
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path

from judge.engine.build.assembly import Assembly, assemble
from judge.engine.build.attempts import BuildAttempts
from judge.engine.build.folder import FinishedFolder
from judge.engine.build.python_compiler import new_compiler
from judge.engine.build.server import ToolServer
from judge.engine.build.toolchain import ToolchainBuilds, raise_cached_error
from judge.files.forks import NO_FORK
from judge.files.states import files_read
from judge.languages.catalogue import data_files, language_named
from judge.languages.language import (
    OWN_FILES,
    BuildFolder,
    BuildsFunctions,
    Built,
    CompileError,
    HasVariants,
    Hosted,
    TakesFlags,
    TransientCompileError,
)
from judge.languages.reply import Reply, decode
from judge.model.diagnostic import JudgeError
from judge.model.kinds import Called
from judge.model.limits import Limits
from judge.model.result import FilesRead
from judge.model.settings import DEFAULT_SETTINGS, BuildSettings, LanguageSettings, Variant
from judge.model.source import LanguageKey, Source
from judge.sandbox.program import Execution, Program, Resident
from judge.sandbox.runner import Sandbox
from judge.sandbox.sidecar.calling import SidecarLostError

_LRU_SIZE = 256


class NoToolchainError(Exception):
    """This machine cannot run the language. The message says what to install."""


@dataclass(frozen=True, slots=True)
class Build:
    """A runnable program. `language` and `folder` are None for a hosted language (Python)."""

    program: Program
    language: Built | None = None
    folder: BuildFolder | None = None
    assembly: Assembly | None = None
    """The solution with the problem's files, if it was built with any."""

    def program_with(self, argv: tuple[str, ...]) -> Program:
        """Return the program with arguments added to its command."""
        program = self.program
        return replace(program, command=(*program.command, *argv)) if argv else program

    @property
    def is_native(self) -> bool:
        """Whether the program is an executable built from the source, and that file exists."""
        path = Path(self.program.command[0])
        return self.folder is not None and path.is_relative_to(self.folder.path) and path.is_file()

    def reply_of(self, execution: Execution) -> Reply | None:
        return self.explained(execution, decode(execution.answer))

    def explained(self, execution: Execution, reply: Reply | None) -> Reply | None:
        """If the process failed, let its language add details to the reply, such as frames."""
        if (execution.status or (reply and reply.failure)) and self.language and self.folder:
            reply = self.language.explain(execution, reply, self.folder)
        return self.assembly.traced_reply(reply) if self.assembly and reply else reply


class Builder:
    """Builds programs for one worker. Raises CompileError, NoToolchainError or JudgeError."""

    def __init__(self, sandbox: Sandbox, attempts: BuildAttempts) -> None:
        self._sandbox, self._attempts = sandbox, attempts
        self._compiler = new_compiler()
        self._server = ToolServer()
        self._compiled = lru_cache(_LRU_SIZE)(self._compile)
        self._finished = lru_cache(_LRU_SIZE)(partial(FinishedFolder, sandbox))
        self.files_read: set[FilesRead] = set()
        """The outside files (headers, libraries) that builds have read since this was cleared."""

    def program(
        self,
        name: LanguageKey,
        source: Source,
        limits: Limits,
        settings: LanguageSettings = DEFAULT_SETTINGS,
    ) -> Build:
        """Build a source as a standalone program."""

        def build(source: Source) -> Build:
            if isinstance(language := _language(name, settings), Built):
                make = partial(language.build_program, source)
                return self._built(name, language, limits, make, source)
            return self._hosted(language.compile_program, limits, source, settings)

        return _assembled(build, source, settings.build_of(str(name)))

    def function(
        self, name: str, source: Source, called: Called, limits: Limits, settings: LanguageSettings
    ) -> Build:
        """Build a source with the driver that calls its functions."""

        def build(source: Source) -> Build:
            if isinstance(language := _language(name, settings), Built):
                assert isinstance(language, BuildsFunctions), "the workspace refuses others"
                make = partial(language.build_function, source, called, settings)
                return self._built(name, language, limits, make, source, called, settings)
            return self._hosted(language.compile_function, limits, source, called, settings)

        return _assembled(build, source, settings.build_of(name))

    def modules(
        self, source: Source, module: str, limits: Limits, settings: LanguageSettings
    ) -> Program:
        """Compile a Python source for tests that import it."""
        with NO_FORK:
            from judge.languages.python.language import LANGUAGE

        return self._hosted(LANGUAGE.compile_imported, limits, source, module, settings).program

    def abort(self) -> None:
        self._compiler.kill()
        self._server.abort()

    def close(self) -> None:
        self._compiler.close()
        self._server.close()

    def _hosted(
        self, compile_: Callable[..., Program], limits: Limits, source: Source, *more: Hashable
    ) -> Build:
        arguments = source, *more, limits.output
        try:
            with self._attempts.once((compile_, *arguments)):
                compiled = self._compiled(compile_, *arguments)
        except SidecarLostError as error:
            # Raised outside `once`, so that cancelling one request cannot fail another's build.
            raise JudgeError(f"the compiler {error}") from None
        if isinstance(compiled, CompileError):
            raise compiled.with_traceback(None)
        if source.folder or limits.disk:
            compiled = replace(compiled, files=source.own_files, data=data_files(source))
        if (resident := compiled.resident) and (paths := list(_module_files(resident))):
            self.files_read.add(read := files_read(paths))
            resident = replace(resident, fingerprint=read.fingerprint)
            compiled = replace(compiled, resident=resident)
        return Build(compiled)

    def _compile(
        self, compile_: Callable[..., Program], *arguments: Hashable
    ) -> Program | CompileError:
        """Compile in the sidecar. A CompileError is returned, so that `lru_cache` keeps it."""
        try:
            return self._compiler.call(compile_, *arguments)
        except CompileError as error:
            return error
        except SidecarLostError as error:
            # A source can make Python's compiler crash or take long, but it cannot make it exit.
            if error.is_late or error.has_crashed:
                raise TransientCompileError(f"the compiler {error}") from None
            raise

    def _built(
        self,
        name: LanguageKey,
        language: Built,
        limits: Limits,
        make: Callable[[BuildFolder], None],
        source: Source,
        *ingredients: object,
    ) -> Build:
        if not language.toolchain():
            raise NoToolchainError(language.requirement())
        builds = ToolchainBuilds(name, language, self._sandbox, self._server, self._attempts)
        entry, read = builds.solution(make, source, *ingredients)
        if read.paths:
            self.files_read.add(read)
        raise_cached_error(entry)
        program = language.launch(entry, limits)
        if source.folder:
            home, data = str(entry / OWN_FILES), data_files(source)
            program = replace(
                program, directory=home, readable=(*program.readable, home), data=data
            )
        return Build(program, language, self._finished(entry))


def _assembled(
    build: Callable[[Source], Build], solution: Source, settings: BuildSettings | None
) -> Build:
    """Build a solution together with the files of its language's `include` and `grader`."""
    if not (settings and (settings.include or settings.grader)):
        return build(solution)
    assembly = assemble(solution, settings)
    try:
        return replace(build(assembly.source), assembly=assembly)
    except CompileError as error:
        raise assembly.traced_error(error) from None


def _language(name: LanguageKey, settings: LanguageSettings) -> Hosted | Built:
    """Return a language, set to build with the settings' flags and in their variant."""
    language, build = language_named(name), settings.build_of(str(name))
    if build and build.flags and isinstance(language, TakesFlags):
        language = language.with_flags(build.flags)
    if settings.variant is Variant.USUAL or not isinstance(language, HasVariants):
        return language
    return language.as_variant(settings.variant)


def _module_files(resident: Resident) -> Iterator[str]:
    """Yield the files to fingerprint for preloaded packages: pip's RECORD, or else the sources."""
    names = {module.partition(".")[0] for module in resident.preload} - sys.stdlib_module_names
    for folder in resident.import_path if names else ():
        if not folder.endswith("-packages") or not os.path.isdir(folder):
            continue
        entries = os.listdir(folder)
        # A preloaded package may import any top-level module, and there are few.
        yield from (f"{folder}/{entry}" for entry in entries if entry.endswith(".py"))
        infos = (entry for entry in entries if entry.endswith(".dist-info"))
        records = {info.partition("-")[0].lower(): info for info in infos}
        for name in names:
            if record := records.get(name.lower()):
                yield f"{folder}/{record}/RECORD"
            else:
                for inner, _, files in os.walk(f"{folder}/{name}"):
                    yield from (f"{inner}/{file}" for file in files if file.endswith(".py"))
