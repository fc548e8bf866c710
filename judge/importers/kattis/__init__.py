"""ICPC/Kattis problem packages: folders, zip files, and folders or zip files of them."""

from collections.abc import Iterator

from judge.importers.bundle import Bundle, ImportRequest, Omission
from judge.importers.kattis.conversion import to_bundle
from judge.importers.kattis.package.files import UnsupportedError
from judge.importers.kattis.package.finding import Found, packages_at
from judge.model.diagnostic import Diagnostic, InputError


def read(request: ImportRequest) -> Iterator[Bundle | Diagnostic]:
    for path in request.paths:
        for found in packages_at(path):
            yield found if isinstance(found, Diagnostic) else _convert(found, request.sandbox)


def _convert(found: Found, sandbox: str) -> Bundle | Diagnostic:
    try:
        return to_bundle(found.package, sandbox)
    except InputError as error:
        cause = error.diagnostic
        if isinstance(error, UnsupportedError) and not found.is_asked_for:
            return Omission(cause.message, cause.location, cause.help)
        place = cause.location or found.package.place()
        return Diagnostic(f"not imported: {cause.message}", place, cause.help)
    except OSError as error:
        return Diagnostic(f"not imported: {error}", found.package.place())
