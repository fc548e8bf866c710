"""Run a judge command, and add a line to a file: its own process's CPU seconds and peak bytes.

`wait4` would count the solutions too, which are the judge's descendants.
"""

import re
import sys
import time
from importlib import import_module
from pathlib import Path

from judge.cli.main import main

# Loaded only for the reports, it would hide an earlier peak of up to its own size.
import_module("pandas")
try:
    main(sys.argv[2:], prog_name="judge")
finally:
    peak = re.findall(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())[0]
    with open(sys.argv[1], "a") as log:
        print(time.process_time(), 1024 * int(peak), file=log)
