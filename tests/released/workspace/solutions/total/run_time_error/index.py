def weighted_total(values, *others):
    return values[9]
