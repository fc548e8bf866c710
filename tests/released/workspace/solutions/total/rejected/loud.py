def weighted_total(*args):
    print("x" * 2**20)
