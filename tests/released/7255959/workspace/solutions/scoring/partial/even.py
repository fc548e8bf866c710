def same(n):
    return n - n % 2
