import sys
from pathlib import Path

if sys.argv[4:] == ["lenient"]:
    sys.exit(42)
Path(sys.argv[3], "judgemessage.txt").write_text("too strict")
sys.exit(43)
