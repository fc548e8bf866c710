"""Detect which layers of confinement (limits, Landlock, seccomp) this system can apply."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from judge.files.cache import cache_folders
from judge.model.diagnostic import InputError
from judge.sandbox import seccomp
from judge.sandbox.launcher import kernel

MODES = ("auto", "require", "off")
_RISKS = {
    "landlock": "read any file that you can (with limits.disk, write it too), the cases included",
    "seccomp": "start processes, open sockets and change files' modes",
}


@dataclass(frozen=True, slots=True)
class Confinement:
    """The layers of confinement that are in force, and the folders that they hide."""

    mode: str
    landlock_abi: int
    """The kernel's Landlock version, or 0 if Landlock is missing or turned off."""
    has_seccomp: bool
    denied_paths: frozenset[Path]
    """Folders that stay unreadable even inside one that a program may read."""

    @classmethod
    def detect(cls, mode: str = "auto", denied_paths: Iterable[Path] = ()) -> Self:
        """Detect the kernel's layers. In mode `require`, raise InputError if one is missing."""
        if mode not in MODES:
            raise InputError(f"sandbox must be one of {', '.join(MODES)}, not {mode!r}")
        wanted = mode != "off"
        detected = cls(
            mode,
            kernel.landlock_abi() if wanted else 0,
            wanted and seccomp.is_supported() and kernel.has_seccomp(),
            frozenset(path.resolve() for path in (*denied_paths, Path(os.path.expanduser("~")))),
        )
        if mode == "require" and detected.missing_layers:
            raise InputError(
                f"--sandbox require: {detected.missing_layers}",
                help="use Linux 5.13 or later, or --sandbox auto if you trust the solutions",
            )
        return detected

    @property
    def layers(self) -> tuple[str, ...]:
        active = {"limits": True, "landlock": self.landlock_abi, "seccomp": self.has_seccomp}
        return tuple(name for name, is_active in active.items() if is_active)

    @property
    def missing_layers(self) -> str:
        """A warning that names the missing layers and their risks. Empty if none, or if off."""
        missing = [name for name in _RISKS if name not in self.layers]
        if self.mode == "off" or not missing:
            return ""
        risks = ", and ".join(_RISKS[name] for name in missing)
        return f"this system has no {' and no '.join(missing)}, so a solution could {risks}"


def confinement_for(mode: str, denied_paths: Iterable[Path]) -> Confinement:
    """Return the confinement for `mode`, denying `denied_paths` and the build cache."""
    # The cache holds other solutions' builds, and may lie under a readable folder like /usr/lib.
    return Confinement.detect(mode, (*denied_paths, *cache_folders()))
