"""Describe the machine on which batches run."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from judge.engine.build.cache import cache_folders
from judge.journal.records import Machine
from judge.languages import installed
from judge.languages.catalogue import language_named
from judge.model.diagnostic import Diagnostic, Severity
from judge.model.fingerprint import digest_of
from judge.model.source import LanguageKey
from judge.sandbox.confinement import Confinement
from judge.sandbox.resource_limits import low_limits


@dataclass(frozen=True, slots=True)
class Host:
    machine: Machine
    layers: tuple[str, ...]
    missing_layers: str
    """The confinement that is missing, if any."""
    toolchains: Mapping[LanguageKey, str]
    fingerprints: Mapping[LanguageKey, str]
    """Both by language, for those that can run."""
    fingerprint: str
    """Of all else here that could change a result, the judge's own code included."""
    low_limits: tuple[str, ...] = ()

    @property
    def toolchains_by_name(self) -> dict[str, str]:
        """A name has two if an entry replaces a built-in language that functions still use."""
        names: dict[str, list[str]] = {}
        for language, toolchain in self.toolchains.items():
            names.setdefault(str(language), []).append(toolchain)
        return {name: ", ".join(sorted(each)) for name, each in names.items()}

    @property
    def warnings(self) -> list[Diagnostic]:
        messages = [f"{self.missing_layers}; see `judge doctor`"] if self.missing_layers else []
        if self.low_limits:
            messages.append(f"{', and '.join(self.low_limits)}, so a right solution could fail")
        return [Diagnostic(message, severity=Severity.WARNING) for message in messages]


def confinement_for(mode: str, denied_paths: Iterable[Path]) -> Confinement:
    """Other solutions' builds are denied too, as the cache may lie below a folder like /usr/lib."""
    return Confinement.detect(mode, (*denied_paths, *cache_folders()))


def describe_host(confinement: Confinement, languages: Iterable[LanguageKey]) -> Host:
    found = {name: language_named(name) for name in sorted(dict.fromkeys(languages), key=str)}
    toolchains = {name: text for name, language in found.items() if (text := language.toolchain())}
    system = os.uname()
    machine = Machine(
        f"{system.sysname} {system.release}", system.machine, _processor(), available_cores()
    )
    return Host(
        machine,
        confinement.layers,
        confinement.missing_layers,
        toolchains,
        {name: found[name].fingerprint() for name in toolchains},
        digest_of((repr(machine), confinement.layers, low_limits(), own_code())),
        low_limits(),
    )


def own_code() -> str:
    """Hash the judge's files. The version is not enough: many commits have the same one."""
    return installed.own_digest(Path(__file__).parents[1])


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
