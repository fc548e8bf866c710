def same(n):
    return [0, 1, 2, 3][n]
