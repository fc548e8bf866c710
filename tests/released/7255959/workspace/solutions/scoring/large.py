def same(n):
    return len(b"x" * (100 << 20)) if n == 4 else n
