"""With arguments it is an interactor whose number is 37, and without it is a solution."""

import sys

if sys.argv[1:]:
    for _, line in zip(range(7), sys.stdin, strict=False):
        guess = int(line)
        print(">" if guess < 37 else "<" if guess > 37 else "=", flush=True)
        if guess == 37:
            sys.exit(43 if sys.stdin.read() else 42)
    sys.exit(43)
low, high, reply = 1, 100, ""
while reply != "=":
    print(guess := (low + high) // 2)
    reply = input()
    low, high = (low, guess - 1) if reply == "<" else (guess + 1, high)
