import sys
from pathlib import Path

for part in (1, 2):
    Path(f"{part}.in").write_text(f"{int(sys.argv[1]) * int(sys.argv[2]) + part}\n")
