def weighted_total(*args):
    return len("x" * 2**27)
