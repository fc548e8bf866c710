"""EvalPlus's own command, which ends as soon as it has written its results.

It runs without `datasets`, which EvalPlus imports only to download other data.
"""

import os
import sys
from importlib import import_module
from types import SimpleNamespace

if __name__ == "__main__":
    sys.modules["datasets"] = SimpleNamespace(load_dataset=None)  # type: ignore[assignment]
    import_module("evalplus.evaluate").main()
    # Its workers have ended. An ordinary exit would wait for a thread that sleeps 20 s at a time.
    sys.stdout.flush()
    os._exit(0)
