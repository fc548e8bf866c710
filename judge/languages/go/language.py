"""Build and run Go solutions, which may import only standard and local packages."""

import json
import posixpath
import re
from collections.abc import Container
from dataclasses import replace
from pathlib import Path

from judge.files.text import decode_leniently
from judge.languages import sources
from judge.languages.commands.calling import CompiledLanguage, why_caller_fails
from judge.languages.go import calls, imports, spelling
from judge.languages.language import OWN_FILES, BuildFolder, CompileError, ToolOutput
from judge.model.kinds import Called
from judge.model.limits import Limits
from judge.model.settings import LanguageSettings
from judge.model.source import GradedFile, LanguageEntry, Source, SourceFile
from judge.sandbox.program import Program

_HERE = Path(__file__).parent
_CALLER = "judge-caller.go"
_IN_CALLER = re.compile(rf"{re.escape(_CALLER)}:(\d+)")
_MODULES = "/judge-modules"
"""Where Go sees the judge's modules. No such folder exists, but its path is the same in every
build, which Go requires before it reuses a compiled package."""
_ANNOUNCES = "announces-start"
"""An empty file that marks a build whose driver says when the runtime has started. Only such a
process can be shared, since the judge must know which of its threads are the runtime's."""
_GO = "{home}/bin/go"
# Since Go 1.20 the standard library ships as source, so these are compiled once into the cache.
_USUAL_PACKAGES = "bufio container/heap container/list fmt math/big sort strings"

_ENTRY = LanguageEntry(
    "go",
    (".go",),
    home=("go", "env", "GOROOT"),
    version=(_GO, "version"),
    prepare=((_GO, "build", *_USUAL_PACKAGES.split()),),
    build=((_GO, "build", "-ldflags=-s -w", "-o", "{program}", "{sources}"),),
    run=("{program}",),
    environment=(
        ("GOROOT", "{home}"),
        ("GOCACHE", "{cache}"),
        ("GOMEMLIMIT", "{memory}MiB"),  # Otherwise garbage could fill half of the limit.
        ("CGO_ENABLED", "0"),
        ("GOWORK", "off"),
        # The next three keep `go` off the network.
        ("GOPROXY", "off"),
        ("GOTOOLCHAIN", "local"),
        ("GO_TELEMETRY_CHILD", "2"),
    ),
    stub=(_HERE / "program.go.txt").read_text("utf-8"),
)


class Go(CompiledLanguage):
    def build_driver(self, folder: BuildFolder) -> None:
        folder.write("go.mod", self._go_mod())
        super().build_driver(folder)

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        folder.write(f"out/{OWN_FILES}/go.mod", self._go_mod())  # A folder's own replaces it.
        super().build_program(source, folder)

    def compile_driver(self, folder: BuildFolder, into: str) -> ToolOutput:
        flag = self._overlay_flag(folder)
        folder.write("overlay/go.mod", self._go_mod() + self._requirements())
        values = {"cache": str(folder.path / into)}
        return self.run_command(
            (_GO, "build", flag, *self._modules()), folder, values, (), "overlay"
        )

    def build_with_caller(self, source: Source, called: Called, folder: BuildFolder) -> None:
        linking = self.with_flags((self._overlay_flag(folder),))
        if self._starts_in_driver(source):
            folder.write(f"out/{_ANNOUNCES}", b"")
        unused: set[str] = set()
        while True:
            program, caller = self._with_caller(source, called, unused)
            try:
                return linking.build_program(program, folder)
            except CompileError as error:
                if not unused.issuperset(found := imports.unused_imports(error.details)):
                    unused |= found
                elif error.line or not (place := _IN_CALLER.search(error.details)):
                    raise
                else:
                    message = why_caller_fails(caller, int(place[1]), called, spelling.declaration)
                    raise CompileError(message, None, error.details) from None

    def launch(self, built: Path, limits: Limits) -> Program:
        program = super().launch(built, limits)
        if not (built / _ANNOUNCES).exists():
            return program
        environment = *program.environment, ("JUDGE_ANNOUNCES_START", "1")
        return replace(program, environment=environment, announces_start=True)

    def function_stub(self, called: Called, settings: LanguageSettings) -> str:
        return spelling.stub(called)

    def main_path(self, source: Source) -> str:
        """Rename a lone file to `main.go`, because Go skips names like `_a.go` and `a_test.go`."""
        return source.entry if source.folder else "main.go"

    def is_unit(self, file: SourceFile, main: str) -> bool:
        """Whether to pass a file to `go build`, which finds other folders' packages by itself."""
        is_beside = posixpath.dirname(file.name) == posixpath.dirname(main)
        return is_beside and not file.name.endswith("_test.go") and super().is_unit(file, main)

    def _units(self, source: Source) -> list[SourceFile]:
        """Return the files of the main package."""
        main = self.main_path(source)
        return [source.main, *(file for file in source.companions if self.is_unit(file, main))]

    def _starts_in_driver(self, source: Source) -> bool:
        """Whether none of a solution's code can run before the driver's, and so go uncharged.

        Its other packages would start first, and its go.mod or a `go:linkname` could divert a call.
        """
        units = self._units(source)
        others = (file for file in source.companions if not (file.is_library or file in units))
        return not any(others) and not any(b"go:linkname" in file.data for file in units)

    def _with_caller(
        self, source: Source, called: Called, unused: Container[str]
    ) -> tuple[Source, str]:
        """Return the solution as a whole program, and its caller. `unused` is not imported."""
        texts = {file: decode_leniently(file.data) for file in self._units(source)}
        codes = {file: sources.code_only(text, imports.NOT_CODE) for file, text in texts.items()}
        package = "\n".join(codes.values())

        def completed(file: SourceFile) -> SourceFile:
            if file not in texts:
                return file
            text = calls.without_main(texts[file], codes[file])
            missing = imports.missing_imports(text, package, self._version())
            paths = (path for path in missing if path not in unused)
            return replace(file, data=imports.in_main_package(text, paths).encode())

        by_name = {"go.mod": SourceFile("go.mod", self._go_mod(), is_library=True)}
        by_name |= {file.name: completed(file) for file in source.companions}
        go_mod = by_name["go.mod"]
        by_name["go.mod"] = replace(go_mod, data=go_mod.data + self._requirements())
        path = posixpath.join(posixpath.dirname(self.main_path(source)), _CALLER)
        caller = calls.caller(package, called, self._needs_backports())
        by_name[path] = GradedFile(path, caller.encode(), is_library=True)
        companions = tuple(by_name.values())
        return replace(source, main=completed(source.main), companions=companions), caller

    def _modules(self) -> dict[str, list[Path]]:
        """Return the files of each module that the judge adds to a solution that it calls."""
        names = ["judgedriver", *(["slices"] if self._needs_backports() else [])]
        return {name: sorted((_HERE / name).glob("*.go")) for name in names}

    def _needs_backports(self) -> bool:
        """Whether Go lacks `min`, `max` and `slices`, and has the generics to define them."""
        return (1, 18) <= self._version() < (1, 21)

    def _requirements(self) -> bytes:
        """Return the lines of a go.mod that lead to the judge's modules."""
        lines = (
            f"\nrequire {name} v0.0.0\nreplace {name} => {_MODULES}/{name}\n"
            for name in self._modules()
        )
        return "".join(lines).encode()

    def _overlay_flag(self, folder: BuildFolder) -> str:
        """Write the judge's modules, and return the flag that shows them to Go in `_MODULES`."""
        files = {}
        for name, paths in self._modules().items():
            files[f"{name}/go.mod"] = self._go_mod(name)
            files |= {f"{name}/{path.name}": path.read_bytes() for path in paths}
        for name, data in files.items():
            folder.write(f"overlay/{name}", data)
        replaced = {f"{_MODULES}/{name}": str(folder.path / "overlay" / name) for name in files}
        folder.write("overlay.json", json.dumps({"Replace": replaced}).encode())
        return f"-overlay={folder.path / 'overlay.json'}"

    def _version(self) -> tuple[int, ...]:
        version = re.search(r"go(\d+)\.(\d+)", self.toolchain() or "")
        return tuple(map(int, version.groups())) if version else ()

    def _go_mod(self, module: str = "solution") -> bytes:
        """Return a minimal go.mod, without which Go would search every parent folder for one."""
        version = ".".join(map(str, self._version()))
        return "\n".join([f"module {module}", f"go {version}" if version else ""]).encode()


LANGUAGE = Go(_ENTRY)
