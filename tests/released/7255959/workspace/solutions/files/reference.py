from pathlib import Path

word = input("A word? ")
Path("joined.txt").write_text(Path("first.txt").read_text() + Path("more/second.txt").read_text())
print(word, word, sep="\n")
