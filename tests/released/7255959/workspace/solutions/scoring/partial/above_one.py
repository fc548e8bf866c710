def same(n):
    return max(n, 2)
