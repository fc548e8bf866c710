"""Run a judge command, and append its own process's CPU seconds and peak bytes to a file.

`wait4` would count the solutions too, which are the judge's descendants.
"""

import re
import sys
import time
from importlib import import_module
from pathlib import Path

from judge.cli.main import main

# Import pandas first. Loaded late, for the reports, it would mask a smaller, earlier peak.
import_module("pandas")
try:
    main(sys.argv[2:], prog_name="judge")
finally:
    peak = re.findall(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())[0]
    with open(sys.argv[1], "a") as log:
        print(time.process_time(), 1024 * int(peak), file=log)
