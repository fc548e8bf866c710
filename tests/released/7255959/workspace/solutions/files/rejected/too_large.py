from pathlib import Path

Path("joined.txt").write_bytes(bytes(2 << 20))
