"""Describe the machine on which batches run."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from judge.files.cache import own_digest
from judge.languages.catalogue import language_named
from judge.model.diagnostic import Diagnostic, Severity
from judge.model.fingerprint import digest_of
from judge.model.machine import Machine
from judge.model.source import LanguageKey
from judge.sandbox.confinement import Confinement
from judge.sandbox.resource_limits import low_limits


@dataclass(frozen=True, slots=True)
class Host:
    """A machine that runs batches, with its confinement layers and its toolchains."""

    machine: Machine
    layers: tuple[str, ...]
    missing_layers: str
    """A message that names the confinement layers that are missing, or "" if none is."""
    toolchains: Mapping[LanguageKey, str]
    fingerprints: Mapping[LanguageKey, str]
    """A hash of the toolchain of each language that can run here."""
    fingerprint: str
    """A hash of all else on the host that could change a result, including the judge's code."""
    low_limits: tuple[str, ...] = ()

    @property
    def toolchains_by_name(self) -> dict[str, str]:
        """The toolchains by language name. A custom and a built-in language may share a name."""
        names: dict[str, list[str]] = {}
        for language, toolchain in self.toolchains.items():
            names.setdefault(str(language), []).append(toolchain)
        return {name: ", ".join(sorted(texts)) for name, texts in names.items()}

    @property
    def warnings(self) -> list[Diagnostic]:
        return _warnings(self.missing_layers, self.low_limits)


def local_warnings(sandbox: str) -> list[Diagnostic]:
    """Return this machine's `Host.warnings`, without the time that its fingerprint takes."""
    return _warnings(Confinement.detect(sandbox).missing_layers, low_limits())


def _warnings(missing_layers: str, limits: tuple[str, ...]) -> list[Diagnostic]:
    messages = [f"{missing_layers}; see `judge doctor`"] if missing_layers else []
    if limits:
        messages.append(f"{', and '.join(limits)}, so a right solution could fail")
    return [Diagnostic(message, severity=Severity.WARNING) for message in messages]


def describe_host(confinement: Confinement, languages: Iterable[LanguageKey]) -> Host:
    by_key = {name: language_named(name) for name in sorted(dict.fromkeys(languages), key=str)}
    toolchains = {key: text for key, language in by_key.items() if (text := language.toolchain())}
    system = os.uname()
    kernel = f"{system.sysname} {system.release}"
    machine = Machine(kernel, system.machine, _processor(), available_cores())
    return Host(
        machine,
        confinement.layers,
        confinement.missing_layers,
        toolchains,
        {name: by_key[name].fingerprint() for name in toolchains},
        digest_of((repr(machine), confinement.layers, low_limits(), own_digest())),
        low_limits(),
    )


def available_cores() -> int:
    """Count the cores that this process may use, within a container's quota."""
    if not hasattr(os, "sched_getaffinity"):
        return os.cpu_count() or 1
    cores = len(os.sched_getaffinity(0))
    if quota := re.match(r"(\d+) (\d+)", _read("/sys/fs/cgroup/cpu.max")):
        return min(cores, -(-int(quota[1]) // int(quota[2])))
    return cores


def _processor() -> str:
    named = re.search(r"^model name\s*: (.*)", _read("/proc/cpuinfo"), re.MULTILINE)
    return named[1] if named else os.uname().machine


def _read(path: str) -> str:
    try:
        return Path(path).read_text()
    except OSError:
        return ""
