import json
import sys
from pathlib import Path

(n,) = json.loads(Path(sys.argv[1]).read_text())
sys.exit(42 if n % int(json.load(sys.stdin)) == 0 else 43)
