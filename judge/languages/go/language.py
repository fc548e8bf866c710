"""Go programs read stdin and write stdout. They may import the standard library and their own."""

import posixpath
import re
from pathlib import Path

from judge.languages.commands.language import CommandLanguage
from judge.languages.language import BuildFolder
from judge.model.source import LanguageEntry, Source, SourceFile

_GO = "{home}/bin/go"
# Since 1.20 the standard library comes as source, and would be compiled for each solution.
_USUAL_PACKAGES = (
    "bufio",
    "container/heap",
    "container/list",
    "fmt",
    "math/big",
    "sort",
    "strings",
)

_ENTRY = LanguageEntry(
    "go",
    (".go",),
    home=("go", "env", "GOROOT"),
    version=(_GO, "version"),
    prepare=((_GO, "build", *_USUAL_PACKAGES),),
    build=((_GO, "build", "-ldflags=-s -w", "-o", "{program}", "{sources}"),),
    run=("{program}",),
    environment=(
        ("GOROOT", "{home}"),
        ("GOCACHE", "{cache}"),
        ("GOMEMLIMIT", "{memory}MiB"),  # Or garbage could take up half of the limit.
        ("CGO_ENABLED", "0"),
        ("GOWORK", "off"),
        # These three keep it from the network.
        ("GOPROXY", "off"),
        ("GOTOOLCHAIN", "local"),
        ("GO_TELEMETRY_CHILD", "2"),
    ),
    stub=Path(__file__).with_name("program.go.txt").read_text("utf-8"),
)


class Go(CommandLanguage):
    def build_driver(self, folder: BuildFolder) -> None:
        folder.write("go.mod", self._module())
        super().build_driver(folder)

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        folder.write("out/go.mod", self._module())  # Go ignores one in TMPDIR itself.
        super().build_program(source, folder)

    def main_path(self, source: Source) -> str:
        """Go would pass over a file with a name like `_a.go` or `a_test.go`."""
        return source.entry if source.folder else "main.go"

    def is_unit(self, file: SourceFile, main: str) -> bool:
        """The files of other folders are packages, which Go finds by itself."""
        is_beside = posixpath.dirname(file.name) == posixpath.dirname(main)
        return is_beside and not file.name.endswith("_test.go") and super().is_unit(file, main)

    def _module(self) -> bytes:
        """For a program with no go.mod, Go would look in each folder above, up to the root."""
        version = re.search(r"go(\d+\.\d+)", self.toolchain() or "")
        lines = ["module solution", f"go {version[1]}" if version else ""]
        return "\n".join(lines).encode()


LANGUAGE = Go(_ENTRY)
