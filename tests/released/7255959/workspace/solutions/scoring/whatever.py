def same(n):
    return 1
