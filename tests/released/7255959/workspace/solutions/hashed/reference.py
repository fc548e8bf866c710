def ones(length):
    return [1] * length
