def weighted_total(values, weights, *others):
    print("adding")
    return values[0] * weights[0]
