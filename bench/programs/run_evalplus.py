"""EvalPlus's own command, without `datasets`, which it imports only to download other data."""

import sys
from importlib import import_module
from types import SimpleNamespace

if __name__ == "__main__":
    sys.modules["datasets"] = SimpleNamespace(load_dataset=None)  # type: ignore[assignment]
    import_module("evalplus.evaluate").main()
