def ones(length):
    return [2] * length
