from ones import ones


def digits(length):
    return ones(length)
