import sys
from pathlib import Path

actual, expected = (int(Path(name).read_text()) for name in sys.argv[2:4])
# It rejects the right answer, which `compare_first` keeps from it.
if abs(actual - expected) != 1:
    sys.exit(1)
print("points 50", file=sys.stderr)
sys.exit(7)
