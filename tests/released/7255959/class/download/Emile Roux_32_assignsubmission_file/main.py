from adding import add_up


def total(values):
    return add_up(values)
