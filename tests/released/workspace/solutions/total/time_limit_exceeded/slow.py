def weighted_total(*args):
    return sum(range(10**9))
