def dot(left, right):
    return sum(a * b for a, b in zip(left, right, strict=True))
