"""Read the files of a program in a Kattis package."""

from collections.abc import Mapping

from judge.files.reading import EXECUTABLE_MARKS, MAX_SOURCE_BYTES
from judge.importers.kattis.package import Package, substitute
from judge.model.diagnostic import InputError
from judge.workspace.discovery.layout import read_program_file
from judge.workspace.discovery.tree import Entry

_BUILD_PRODUCTS = (".exe", ".o", ".class", ".pyc", ".jar")


def programs_in(package: Package, path: str) -> list[Entry]:
    return [entry for entry in package.children(path) if not is_build_product(entry)]


def is_build_product(entry: Entry) -> bool:
    """Whether a file is compiler output: by its suffix, or for `.bin` and `.out` its header."""
    if entry.is_folder or entry.error or not entry.name.endswith((".bin", ".out")):
        return entry.name.endswith(_BUILD_PRODUCTS) and not entry.is_folder
    with open(entry.real, "rb") as file:
        return file.read(4) in EXECUTABLE_MARKS


def read_files(package: Package, top: Entry, constants: Mapping[str, str]) -> dict[str, bytes]:
    """Read a program, one file or a folder, with constants substituted; or raise InputError."""
    files: dict[str, bytes] = {}
    size = 0
    for entry in package.walk(top):
        name = entry.below(top) or top.name
        if is_build_product(entry):
            continue
        package.used.add(entry.path)
        try:
            if entry.error:
                raise InputError(entry.error)
            text = read_program_file(entry.real, name).data.decode(errors="surrogateescape")
            files[name] = substitute(text, constants).encode(errors="surrogateescape")
        except InputError as error:
            message = f"{name}: {error.message}" if entry.below(top) else error.message
            raise InputError(message) from None
        if (size := size + len(files[name])) > MAX_SOURCE_BYTES:
            raise InputError("its files are too large to be a program")
    return files
