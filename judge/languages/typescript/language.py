"""Run TypeScript solutions by JavaScript's driver, once esbuild or Node has removed their types."""

import json
import posixpath
import re
from pathlib import Path

from judge.files.text import decode_leniently
from judge.languages import installed, sources
from judge.languages.javascript import spelling
from judge.languages.javascript.language import JavaScript, node_error, node_tool
from judge.languages.language import OWN_FILES, BuildFolder, CompileError, Tool
from judge.model.kinds import Called
from judge.model.settings import LanguageSettings
from judge.model.source import Source
from judge.model.text import shorten
from judge.sandbox.program import SYSTEM_LIBRARIES

_HERE = Path(__file__).parent
_OWN = f"out/{OWN_FILES}"
_CAN_STRIP = "typeof require('module').stripTypeScriptTypes"
# Without this, a field's initializer would run before the constructor's parameter properties.
_TSCONFIG = json.dumps({"compilerOptions": {"useDefineForClassFields": False}})
_ESBUILD_FLAGS = (
    *("--bundle", "--platform=node", "--external:@datastructures-js/*", "--tree-shaking=false"),
    *("--sourcemap=external", "--sources-content=false", "--log-level=error", "--color=false"),
    "--log-override:empty-import-meta=error",
)
_ESBUILD_ERROR = re.compile(r"\[ERROR\] (.*)(?:\n\n +(.+):(\d+):\d+:$)?", re.MULTILINE)
_SHOWS_NAMES = re.compile(r"\bextends\s+\w*Error\b|\b(?:constructor|target|[A-Z]\w*)\.name\b")
"""Matches code in which a class's name matters, as it does for `raises`. esbuild renames some
classes, and `--keep-names`, which undoes that, slows the making of every named closure."""
_NEEDS_MODULE = 'with the "cjs" output format'


class TypeScript(JavaScript):
    def toolchain(self) -> str | None:
        if not (node := super().toolchain()):
            return None
        if esbuild := _find_esbuild():
            return f"{node} with esbuild {installed.ask(*esbuild, '--version').strip()}"
        can_strip = installed.ask(node_tool().command[0], "-p", _CAN_STRIP).strip() == "function"
        return node if can_strip and not installed.setting("ESBUILD") else None

    def requirement(self) -> str:
        if not super().toolchain():
            return installed.advice("NODE", "Node.js and esbuild")
        return installed.advice("ESBUILD", "esbuild, or Node.js 22.13 or later")

    def fingerprint(self) -> str:
        esbuild = _find_esbuild() or ()
        return super().fingerprint() + repr((esbuild, installed.stamps(esbuild)))

    def write_main(self, source: Source, last_line: str, folder: BuildFolder) -> str:
        stem = sources.plain_name(source.main.name).rpartition(".")[0]
        main = posixpath.join(source.entry_folder, f"_judge-{stem}.ts")
        for file in source.companions:
            folder.write(f"{_OWN}/{file.name}", file.data)
        folder.write(f"{_OWN}/{main}", (decode_leniently(source.main.data) + last_line).encode())
        try:
            if esbuild := _find_esbuild():
                return self._bundle(esbuild, source, main, folder)
            return self._strip(source, main, folder)
        except CompileError as error:
            other = "" if error.file == main else error.file
            details = error.details.replace(main, source.main.name)
            traced = CompileError(error.message, error.line, details, other)
        if last_line and traced.is_past_end_of(source):
            self.write_main(source, "", folder)  # This fails too, at a line of the solution's.
        raise traced

    def program_stub(self) -> str:
        return sources.filled(_HERE / "program.ts.txt")

    def function_stub(self, called: Called, settings: LanguageSettings) -> str:
        return spelling.stub(called, settings.javascript.long, is_typed=True)

    def _bundle(
        self, esbuild: tuple[str, ...], source: Source, main: str, folder: BuildFolder
    ) -> str:
        """Make one file of `main` and its imports: CommonJS, unless it needs to be an ES module."""
        folder.write("tsconfig.json", _TSCONFIG.encode())
        tool = Tool(esbuild, (esbuild[0], *SYSTEM_LIBRARIES), reserve=2**32, directory=_OWN)
        flags = [*_ESBUILD_FLAGS, f"--tsconfig={folder.path / 'tsconfig.json'}"]
        if any(_SHOWS_NAMES.search(file.text) for file in (source.main, *source.companions)):
            flags.append("--keep-names")
        for form, suffix in (("cjs", ".cjs"), ("esm", ".mjs")):
            file = main.removesuffix(".ts") + suffix
            output = folder.run(tool, *flags, f"--format={form}", f"--outfile={file}", f"./{main}")
            if output.succeeded:
                return f"{OWN_FILES}/{file}"
            if _NEEDS_MODULE not in output.text:
                break
        if not (error := _ESBUILD_ERROR.search(output.text)):
            raise CompileError(shorten(" ".join(output.text.split()), 300), None, output.text)
        line = int(error[3]) if error[3] else None
        raise CompileError(error[1], line, output.text.strip(), error[2] or "")

    def _strip(self, source: Source, main: str, folder: BuildFolder) -> str:
        """Have Node remove the types of `main`. It loads any other files by its own rules."""
        folder.write("strip.cjs", (_HERE / "strip.cjs").read_bytes())
        folder.write("package.json", b"{}")
        output = folder.run(node_tool(), "--no-warnings", "strip.cjs", f"{_OWN}/{main}", "plain")
        if not output.succeeded:
            raise node_error(source.main.name, output.text)
        text = (folder.path / "plain").read_text("utf-8")
        file = self.write_script(source, text, "", folder)
        if (source_map := folder.path / "plain.map").exists():
            source_map.rename(folder.path / f"out/{file}.map")
        return file


def _find_esbuild() -> tuple[str, ...] | None:
    """Return the command for esbuild's own binary. That of npm may be a script that starts it."""
    if not (command := installed.find("ESBUILD", "esbuild")):
        return None
    path = Path(command[0]).resolve()
    package = path.parent.parent
    patterns = ("node_modules/@esbuild/*/bin/esbuild", "../@esbuild/*/bin/esbuild")
    binaries = (binary for pattern in patterns for binary in package.glob(pattern))
    path = next(binaries, path).resolve() if package.name == "esbuild" else path
    return str(path), *command[1:]


LANGUAGE = TypeScript()
