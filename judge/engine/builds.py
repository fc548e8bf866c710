"""Turn a source into a program, once."""

import json
import shutil
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from weakref import WeakValueDictionary

from judge.engine.cache import Cache
from judge.engine.workshop import LIMITS, ConfinedWorkshop, ReadOnlyWorkshop, ToolchainError
from judge.languages.catalogue import language_named, sample
from judge.languages.language import Built, CompileError, Hosted, TransientCompileError, Workshop
from judge.languages.reply import Reply
from judge.model.limits import Limits
from judge.model.problem import Function
from judge.model.source import Source
from judge.sandbox.confinement import Confinement
from judge.sandbox.program import Execution, Program
from judge.sandbox.runner import Sandbox
from judge.sandbox.sidecar.calling import Sidecar, SidecarLostError

_ERROR_FILE = "error.json"


class NoToolchainError(Exception):
    """This machine cannot run the language. The message says what to install."""


@dataclass
class _Claim:
    """What the workers of one process share about an entry of the cache."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    failure: TransientCompileError | ToolchainError | None = None
    """One that is not kept on disk, and yet is not worth meeting again in this run."""
    is_proven: bool = False
    """For a driver's entry, whether its toolchain has been seen to build a sound program."""


_claims: WeakValueDictionary[Path, _Claim] = WeakValueDictionary()
_claims_lock = threading.Lock()


class Builds:
    """Makes programs for one worker."""

    def __init__(self, confinement: Confinement) -> None:
        self._sandbox = Sandbox(confinement)
        # A few lines can keep Python's own compiler busy for minutes, so it too is limited.
        self._compiler = Sidecar(LIMITS.time, LIMITS.memory // 2)
        self._compiled = lru_cache(maxsize=256)(self._compile)
        # What a compiler made while it could read anything must not be used when it could not.
        self._layers = confinement.layers
        self._claims: dict[Path, _Claim] = {}
        self._origins: dict[tuple[str, ...], tuple[Built, Workshop]] = {}

    def program(
        self, language: str, source: Source, function: Function | None, limits: Limits
    ) -> Program:
        """Return what runs a source, or raise CompileError, NoToolchainError or ToolchainError."""
        found = language_named(language)
        if not isinstance(found, Built):
            compiled = self._compiled(found, source, function, limits.output)
            if isinstance(compiled, CompileError):
                raise compiled.with_traceback(None)
            return compiled
        if not found.toolchain():
            raise NoToolchainError(found.requirement())
        built = self._build(language, found, source, function)
        program = found.launch(built, limits)
        self._origins.setdefault(program.command, (found, ReadOnlyWorkshop(self._sandbox, built)))
        return program

    def is_native(self, program: Program) -> bool:
        """Whether the file to execute is one that a solution's source made, and is still there."""
        _, workshop = self._origins.get(program.command, (None, None))
        path = Path(program.command[0])
        return workshop is not None and path.is_relative_to(workshop.folder) and path.is_file()

    def explain(self, program: Program, execution: Execution, reply: Reply | None) -> Reply | None:
        """Complete the reply of a program from here that has crashed or been stopped."""
        if not execution.status or program.command not in self._origins:
            return reply
        language, workshop = self._origins[program.command]
        return language.explain(execution, reply, workshop)

    def abort(self) -> None:
        self._sandbox.abort()
        self._compiler.kill()

    def close(self) -> None:
        self._sandbox.close()
        self._compiler.close()
        self._claims.clear()

    def _compile(
        self, language: Hosted, source: Source, function: Function | None, output: int
    ) -> Program | CompileError:
        """Return a source's error and do not raise it, so that it is remembered too."""
        try:
            return self._compiler.call(language.program, source, function, output)
        except CompileError as error:
            return error
        except SidecarLostError as error:
            if error.was_killed:
                raise ToolchainError("the compiler was killed") from None
            return CompileError(f"the compiler {error}")

    def _build(self, name: str, language: Built, source: Source, function: Function | None) -> Path:
        cache = Cache()
        toolchain = name, language.fingerprint(), self._layers
        driver, entry = cache.entry(toolchain), cache.entry(toolchain, source, function)

        def broken(error: CompileError) -> ToolchainError:
            return ToolchainError(f"{language.toolchain()} cannot build anything: {error.message}")

        def build_driver(workshop: Workshop) -> None:
            try:
                language.build_driver(workshop)
            except CompileError as error:
                raise broken(error) from None

        def build(source: Source, function: Function | None, workshop: Workshop) -> None:
            self._ensure(cache, driver, build_driver)
            shutil.copytree(driver, workshop.folder / "driver")
            language.build(source, function, workshop)

        def prove_toolchain() -> None:
            if not self._claim(driver).is_proven:
                with cache.scratch() as folder:
                    try:
                        build(sample(name), None, self._workshop(folder))
                    except CompileError as error:
                        raise broken(error) from None
                self._claim(driver).is_proven = True

        def build_solution(workshop: Workshop) -> None:
            try:
                build(source, function, workshop)
            except CompileError as error:
                prove_toolchain()
                if isinstance(error, TransientCompileError):
                    raise
                shutil.rmtree(workshop.folder / "out")
                fields = json.dumps([error.message, error.line, error.details])
                workshop.write(f"out/{_ERROR_FILE}", fields.encode())

        self._ensure(cache, entry, build_solution)
        if (entry / _ERROR_FILE).exists():
            raise CompileError(*json.loads((entry / _ERROR_FILE).read_bytes()))
        return entry

    def _ensure(self, cache: Cache, entry: Path, make: Callable[[Workshop], None]) -> None:
        """Make an entry unless it is there. Workers wait for each other, and processes race."""
        claim = self._claim(entry)
        with claim.lock:
            if claim.failure:
                raise claim.failure.with_traceback(None)
            if cache.holds(entry):
                return
            try:
                with cache.scratch() as folder:
                    make(self._workshop(folder))
                    cache.store(folder / "out", entry)
            except (TransientCompileError, ToolchainError) as error:
                claim.failure = error
                raise

    def _claim(self, entry: Path) -> _Claim:
        with _claims_lock:
            claim = self._claims[entry] = _claims.setdefault(entry, _Claim())
        return claim

    def _workshop(self, folder: Path) -> Workshop:
        (folder / "out").mkdir()
        return ConfinedWorkshop(self._sandbox, folder)
