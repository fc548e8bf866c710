"""Build and run Go stdin/stdout programs, which may import only standard and local packages."""

import posixpath
import re
from pathlib import Path

from judge.languages.commands.language import CompiledLanguage
from judge.languages.language import OWN_FILES, BuildFolder
from judge.model.source import LanguageEntry, Source, SourceFile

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
    stub=Path(__file__).with_name("program.go.txt").read_text("utf-8"),
)


class Go(CompiledLanguage):
    def build_driver(self, folder: BuildFolder) -> None:
        folder.write("go.mod", self._go_mod())
        super().build_driver(folder)

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        folder.write(f"out/{OWN_FILES}/go.mod", self._go_mod())  # A folder's own replaces it.
        super().build_program(source, folder)

    def main_path(self, source: Source) -> str:
        """Rename a lone file to `main.go`, because Go skips names like `_a.go` and `a_test.go`."""
        return source.entry if source.folder else "main.go"

    def is_unit(self, file: SourceFile, main: str) -> bool:
        """Whether to pass a file to `go build`, which finds other folders' packages by itself."""
        is_beside = posixpath.dirname(file.name) == posixpath.dirname(main)
        return is_beside and not file.name.endswith("_test.go") and super().is_unit(file, main)

    def _go_mod(self) -> bytes:
        """Return a minimal go.mod, without which Go would search every parent folder for one."""
        version = re.search(r"go(\d+\.\d+)", self.toolchain() or "")
        lines = ["module solution", f"go {version[1]}" if version else ""]
        return "\n".join(lines).encode()


LANGUAGE = Go(_ENTRY)
