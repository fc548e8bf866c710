import sys
from pathlib import Path

print(Path(sys.argv[1]).read_text().strip(), flush=True)
Path(sys.argv[2]).write_text(sys.stdin.readline())
