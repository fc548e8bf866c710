import sys
from pathlib import Path

wanted, slack = Path(sys.argv[2]).read_text(), int(sys.argv[4])
sys.exit(42 if abs(len(sys.stdin.read()) - len(wanted)) <= slack else 43)
