import os

calls, debt, kept = 0, 0, []


def act(what, values):
    global calls, debt
    calls += 1
    print(what, calls)
    answer = sum(values) + debt
    if what == "state":
        debt += 1
    elif what == "change":
        values.clear()
    elif what in ("leak", "hog"):
        kept.append(b"x" * (20 << 20 if what == "leak" else 80 << 20))
    elif what == "loop":
        for _ in range(10**9):
            pass
    elif what == "exit":
        os._exit(0)
    elif what == "raise":
        raise ValueError
    return answer + (what == "wrong")
