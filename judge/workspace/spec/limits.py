"""Read and write a spec's `limits` and `program_limits`."""

import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from judge.model.diagnostic import Diagnostics, InputError, quoted
from judge.model.limits import MB, Limits
from judge.workspace.yaml.fields import read_fields, read_text
from judge.workspace.yaml.nodes import Node

KEYS = ("time", "memory", "output", "disk")
MAX_SECONDS = 24 * 3600
MAX_BYTES = 2**40

_QUANTITY = re.compile(r"([0-9]+(?:\.[0-9]*)?|\.[0-9]+)(e[-+]?[0-9]{1,3})? *([a-z]*)")
_SECONDS = {"ms": Decimal("0.001")} | dict.fromkeys(
    ("", "s", "sec", "second", "seconds"), Decimal(1)
)
_BYTES = {"": Decimal(MB), "b": Decimal(1)} | {
    prefix + ending: Decimal(1024**power)
    for power, prefix in enumerate("kmg", 1)
    for ending in ("", "b", "ib")
}


def read_limits(node: Node, diagnostics: Diagnostics, limits: Limits, what: str) -> Limits:
    """Return `limits`, overridden by the limits that the node sets."""
    known = [key for key in KEYS if key != "disk" or what == "limits"]
    for key, child in read_fields(node, what, known, diagnostics).items():
        with diagnostics:
            if key == "time":
                limits = replace(limits, time=read_seconds(child))
            else:
                limits = replace(limits, **{key: _read_bytes(child, key)})
    return limits


def limit_entries(limits: Limits, defaults: Limits) -> dict[str, str]:
    """Return the YAML text, unrounded, of each limit that differs from its default."""
    written = {}
    if limits.time != defaults.time:
        seconds = Decimal(repr(limits.time))
        number, unit = (seconds * 1000, "ms") if seconds < 1 else (seconds, "s")
        written["time"] = f"{number.normalize():f}{unit}"
    for key in ("memory", "output", "disk"):
        if (size := getattr(limits, key)) != getattr(defaults, key):
            units = (MB, "MB"), (1024, "KB"), (1, "B")
            written[key] = next(f"{size // step}{name}" for step, name in units if size % step == 0)
    return written


def read_seconds(node: Node) -> float:
    help = "write it like 500ms or 2s; a bare number is seconds"
    seconds = float(_read_quantity(node, "time", _SECONDS, help))
    if not 0.001 <= seconds <= MAX_SECONDS:
        raise InputError("the time limit must be from 1ms to a day", node.line, help)
    return seconds


def _read_bytes(node: Node, key: str) -> int:
    help = "write it like 256MB or 1GB; a bare number is MB"
    size = _read_quantity(node, key, _BYTES, help)
    if not 1 <= size <= MAX_BYTES:
        raise InputError(f"the {key} limit must be above 0 and at most 1024GB", node.line, help)
    return round(size)


def _read_quantity(node: Node, key: str, units: Mapping[str, Decimal], help: str) -> Decimal:
    text = read_text(node, f"the {key} limit")
    match = len(text) < 100 and _QUANTITY.fullmatch(text.lower())
    if not match or match[3] not in units:
        raise InputError(f"cannot read {quoted(text)} as the {key} limit", node.line, help)
    return Decimal(match[1] + (match[2] or "")) * units[match[3]]
