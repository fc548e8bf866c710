from pathlib import Path

Path("joined.txt").write_text("one\ntwo\n")
print("a a")
