import sys
from pathlib import Path

secret, *later = Path(sys.argv[1]).read_text().split()
feedback = Path(sys.argv[3])
print(f"say {secret}", flush=True)
if sys.stdin.readline().strip() != secret:
    (feedback / "judgemessage.txt").write_text("another word")
    sys.exit(43)
if later:
    (feedback / "nextpass.in").write_text(" ".join(later))
elif secret == "half":
    (feedback / "score_multiplier.txt").write_text("0.5")
else:
    (feedback / "score.txt").write_text("4")
sys.exit(42)
