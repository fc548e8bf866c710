"""Run JavaScript solutions on Node.js: as CommonJS if they parse as that, else as ES modules."""

import posixpath
import re
import shutil
from dataclasses import replace
from pathlib import Path

from judge.files.cache import own_digest
from judge.files.text import decode_leniently
from judge.languages import installed, naming, sources, wire
from judge.languages.javascript import spelling
from judge.languages.language import OWN_FILES, BuildFolder, CompileError, Tool
from judge.languages.reply import Failure, Reply
from judge.model.kinds import Called
from judge.model.limits import MB, Limits
from judge.model.settings import LanguageSettings
from judge.model.source import Source
from judge.model.text import shorten
from judge.sandbox.program import SYSTEM_LIBRARIES, Execution, Program

_HERE = Path(__file__).parent
_DRIVER = "_judge.cjs"
_ENVIRONMENT = (("OPENSSL_CONF", "/dev/null"), ("UV_THREADPOOL_SIZE", "1"), ("TZ", "UTC"))
# Each of Node's threads reserves a stack as large as the main thread's limit.
_RESERVED_STACKS = 8
_LARGEST_STACK_MB = 2047  # V8 holds the stack's size in bytes in an `int`.
_OUT_OF_MEMORY = re.compile(
    rb"^(?:FATAL ERROR: .*|# Fatal .*)(?:out of memory|OOM|invalid size)", re.M
)
_SYNTAX_ERROR = re.compile(r":(\d+)\n((?:.*\n)*?)\n?^(\w*Error: .*)", re.MULTILINE)
_MODULE_SYNTAX = re.compile(r"import statement|token 'export'|import\.meta|await is only valid")
_MODULES = ("nodes.cjs", "queues.cjs")
# The driver predefines a module's names only for a solution that matches the module's pattern.
_PREDEFINED = {"nodes": re.compile("ListNode|TreeNode"), "queues": re.compile("Queue|Deque")}
_READS_ENTRY = re.compile(
    r"""[."'`](?:element|priority)\b|[{,]\s*(?:element|priority)\s*(?:[:}=]|,[^{}()]*\})"""
)
"""Matches code that reads or destructures a field of the entries that old priority queues give."""
_QUEUE_PACKAGES = ("priority-queue", "queue", "deque")


class JavaScript:
    def toolchain(self) -> str | None:
        if not (node := _find_node()):
            return None
        return f"Node.js {installed.ask(node[0], '--version').strip() or node[0]}"

    def requirement(self) -> str:
        return installed.advice("NODE", "Node.js")

    def fingerprint(self) -> str:
        node, flags = _node(), installed.setting("NODEFLAGS")
        stamp, digest = installed.stamp(node[0]), own_digest("languages")
        return repr((node, stamp, flags, installed.stamps(flags), digest))

    request = staticmethod(wire.encode)

    def build_driver(self, folder: BuildFolder) -> None:
        folder.write(f"out/{_DRIVER}", (_HERE / "driver.cjs").read_bytes())
        for module in _MODULES:
            folder.write(f"out/_judge/{module}", (_HERE / module).read_bytes())

    def build_program(self, source: Source, folder: BuildFolder) -> None:
        file = self._write_files(source, "", folder)
        folder.write("out/_judge.plan", wire.encode_plan(([file, source.main.name], (), (), ())))

    def build_function(
        self, source: Source, called: Called, settings: LanguageSettings, folder: BuildFolder
    ) -> None:
        file = self._write_files(source, _scope_line(called), folder)
        text = "".join(part.text for part in (source.main, *source.companions))
        text += "".join(tag.value for tag in naming.node_tags(called))
        for package in _QUEUE_PACKAGES if "@datastructures-js/" in text else ():
            path = f"out/node_modules/@datastructures-js/{package}/index.js"
            folder.write(path, b'module.exports = require("../../../_judge/queues.cjs");\n')
        queue_form = "entries" if _READS_ENTRY.search(text) else "elements"
        lists = (
            [file, source.main.name, settings.javascript.long, queue_form],
            naming.class_names(called),
            [naming.no_such_function(called, function) for function in called.functions],
            [module for module, pattern in _PREDEFINED.items() if pattern.search(text)],
        )
        folder.write("out/_judge.plan", wire.encode_plan(lists, called))

    def launch(self, built: Path, limits: Limits) -> Program:
        heap = max(limits.memory // MB, 16)
        options = (
            f"--max-old-space-size={heap}",
            f"--max-semi-space-size={max(1, min(16, heap // 32))}",
            f"--stack-size={min(heap * 3 // 2, _LARGEST_STACK_MB) * 1024}",
            "--v8-pool-size=1",
            *installed.setting("NODEFLAGS"),
        )
        return Program(
            (*_node(), *options, str(built / _DRIVER)),
            environment=_ENVIRONMENT,
            readable=(str(built), *_readable()),
            announces_start=True,
            reserve=3 * 2**30 + _RESERVED_STACKS * 2 * limits.memory,
        )

    def explain(
        self, execution: Execution, reply: Reply | None, folder: BuildFolder
    ) -> Reply | None:
        """Detect a full heap from stderr, as Node aborts before the driver can report it."""
        if execution.status < 0 and _OUT_OF_MEMORY.search(execution.stderr):
            message = "JavaScript heap out of memory"
            return replace(reply or Reply(), failure=Failure.MEMORY, message=message)
        return reply

    def program_stub(self) -> str:
        return sources.filled(_HERE / "program.js.txt")

    def function_stub(self, called: Called, settings: LanguageSettings) -> str:
        return spelling.stub(called, settings.javascript.long)

    def write_main(self, source: Source, last_line: str, folder: BuildFolder) -> str:
        """Write the file that Node runs, which ends with `last_line`. Return its path in `out`."""
        return self.write_script(source, decode_leniently(source.main.data), last_line, folder)

    def write_script(self, source: Source, text: str, last_line: str, folder: BuildFolder) -> str:
        """Write `text` as the main file, with the suffix under which it parses. Return its path."""
        checked = _check_syntax(source.main.name, text, folder)
        file = posixpath.join(OWN_FILES, source.entry_folder, checked)
        folder.write(f"out/{file}", (text + last_line).encode())
        return file

    def _write_files(self, source: Source, last_line: str, folder: BuildFolder) -> str:
        """Write the main file and the driver to `out`. Return the main file's path."""
        # Without a package.json here, Node would look for one in every parent folder.
        folder.write("out/package.json", b"{}")
        file = self.write_main(source, last_line, folder)
        shutil.copytree(folder.path / "driver", folder.path / "out", dirs_exist_ok=True)
        return file


def _find_node() -> tuple[str, ...] | None:
    """Return the command for the real Node binary. A version manager's shim cannot run confined."""
    if not (command := installed.find("NODE", "node", "nodejs")):
        return None
    path = Path(command[0]).resolve()
    if path.stat().st_size < 4096 or not path.name.startswith("node"):
        answer = installed.ask(command[0], "-p", "process.execPath").strip()
        path = Path(answer) if answer.startswith("/") and Path(answer).is_file() else path
    return str(path), *command[1:]


def _node() -> tuple[str, ...]:
    node = _find_node()
    assert node
    return node


def _readable() -> tuple[str, ...]:
    node = Path(_node()[0])
    libraries = [str(node.parents[1] / "lib")] if node.parent.name == "bin" else []
    # Debian keeps some of Node's built-in modules in /usr/share/nodejs.
    return (str(node), *libraries, *SYSTEM_LIBRARIES, "/usr/share/nodejs")


def node_tool() -> Tool:
    return Tool((*_node(), "--v8-pool-size=1"), _readable(), _ENVIRONMENT, reserve=2**36)


def _check_syntax(name: str, text: str, folder: BuildFolder) -> str:
    """Return a file name ending in `.cjs` or `.mjs`, whichever parses, or raise CompileError."""
    tool, stem, errors = node_tool(), sources.plain_name(name).rpartition(".")[0], ""
    for suffix in (".mjs",) if name.lower().endswith(".mjs") else (".cjs", ".mjs"):
        folder.write(f"check{suffix}", text.encode())
        output = folder.run(tool, *installed.setting("NODEFLAGS"), "--check", f"check{suffix}")
        if output.succeeded:
            return stem + suffix
        if not errors or _MODULE_SYNTAX.search(errors):
            errors = output.text or "Node.js failed"
    raise node_error(name, errors)


def node_error(name: str, errors: str) -> CompileError:
    """Parse what Node prints for a syntax error in the file `name`."""
    if not (error := _SYNTAX_ERROR.search(errors)):
        return CompileError(shorten(errors.strip().partition("\n")[0], 300), None, errors)
    return CompileError(error[3], int(error[1]), f"{name}:{error[1]}\n{error[2]}".rstrip())


def _scope_line(called: Called) -> str:
    """Return a line to append to a solution, which shows the driver its unexported functions."""
    functions = called.functions
    names = [name for function in functions for name in naming.function_names(called, function)]
    names += *naming.class_names(called), *(tag.value for tag in naming.node_tags(called))
    usable = [name for name in dict.fromkeys(names) if name not in spelling.KEYWORDS]
    fields = ", ".join(f'{name}: typeof {name} === "undefined" ? null : {name}' for name in usable)
    return f"\n;globalThis.__judge_scope = {{{fields}}};\n"


LANGUAGE = JavaScript()
