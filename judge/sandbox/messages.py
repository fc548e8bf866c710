"""What a launcher is told: once when it starts, and then for each batch."""

import os
from collections.abc import Hashable
from typing import Any

from judge.model.limits import Limits
from judge.sandbox import landlock, seccomp
from judge.sandbox.confinement import Confinement
from judge.sandbox.launcher.kernel import IS_LINUX
from judge.sandbox.program import Program


def launcher_key(confinement: Confinement, program: Program) -> Hashable:
    """Return all that a launcher fixes for good when it starts."""
    if not program.resident:
        return _needs(program)
    rules = ruleset[1] if (ruleset := _ruleset(confinement, program)) else ()
    return _needs(program), program.resident, program.environment, tuple(rules)


def setup_message(confinement: Confinement, program: Program) -> dict[str, Any]:
    resident = program.resident
    needs, machine = _needs(program), os.uname().machine
    has_landlock = confinement.landlock_abi > 0
    own_filter = child_filter = None
    if confinement.has_seccomp:
        own_filter = seccomp.launcher_filter(machine, needs, has_landlock)
        child_filter = seccomp.child_filter(machine, needs)
    return {
        "resident": resident and (resident.driver, resident.import_path, resident.preload),
        "environment": dict(program.environment),
        "drops_privileges": IS_LINUX and confinement.mode != "off",
        "has_landlock": has_landlock,
        # The launcher watches its children through /proc.
        "ruleset": _ruleset(confinement, program, "/proc") if resident else None,
        "own_filter": own_filter,
        "child_filter": child_filter,
    }


def batch_message(
    confinement: Confinement, program: Program, limits: Limits, wants_stdout: bool
) -> dict[str, Any]:
    return {
        "child": {
            "command": list(program.command),
            "environment": dict(program.environment),
            "directory": program.directory,
            "has_group": program.spawns or not confinement.has_seccomp,
            "ruleset": _ruleset(confinement, program),
        },
        "limits": (limits.time, limits.wall, limits.memory, limits.output),
        "reserve": program.reserve,
        "spawns": program.spawns,
        "announces_start": program.announces_start,
        "wants_stdout": wants_stdout,
    }


def _ruleset(confinement: Confinement, program: Program, *also: str) -> landlock.Ruleset | None:
    abi = confinement.landlock_abi
    return landlock.ruleset(program, confinement.denied_paths, abi, also) if abi else None


def _needs(program: Program) -> seccomp.Needs:
    return seccomp.Needs(program.resident is None, program.spawns, bool(program.writable))
