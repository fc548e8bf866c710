def total(values):
    return values[0]
