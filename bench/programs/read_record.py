"""Time `Problem.from_record` and `json.loads` in turn on one large record, and save the times."""

import json
import random
import sys
import time
from collections.abc import Callable
from pathlib import Path

import judge

_ARGUMENTS, _ROUNDS = 10, 7


def _seconds(read: Callable[[str], object], text: str) -> float:
    began = time.process_time()
    read(text)
    return time.process_time() - began


if __name__ == "__main__":
    length, rng = int(sys.argv[1]), random.Random(0)
    inputs = [[rng.choices(range(10**9), k=length)] for _ in range(_ARGUMENTS)]
    record = json.dumps({"inputs": inputs, "outputs": [0] * _ARGUMENTS, "fn_name": "f"})
    readers = judge.Problem.from_record, json.loads
    rounds = [[_seconds(read, record) for read in readers] for _ in range(_ROUNDS)]
    Path(sys.argv[2]).write_text(json.dumps(rounds))
