"""ICPC/Kattis problem packages: folders, zip files, and folders or zip files of them."""

from collections.abc import Iterator

from judge.importers.bundle import Bundle, Omission, Request
from judge.importers.kattis.conversion import to_bundle
from judge.importers.kattis.finding import Found, packages_at
from judge.importers.kattis.package import UnsupportedError
from judge.model.diagnostic import Diagnostic, InputError


def read(request: Request) -> Iterator[Bundle | Diagnostic]:
    for path in request.paths:
        for found in packages_at(path):
            yield found if isinstance(found, Diagnostic) else _convert(found, request.sandbox)


def _convert(found: Found, sandbox: str) -> Bundle | Diagnostic:
    try:
        return to_bundle(found.package, sandbox)
    except InputError as error:
        fault = error.diagnostic
        if isinstance(error, UnsupportedError) and not found.is_asked_for:
            return Omission(fault.message, fault.location, fault.help)
        place = fault.location or found.package.place()
        return Diagnostic(f"not imported: {fault.message}", place, fault.help)
    except OSError as error:
        return Diagnostic(f"not imported: {error}", found.package.place())
