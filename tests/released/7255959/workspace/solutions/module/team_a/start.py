from ones import ones

int("a failure at the top level")


def digits(length):
    return ones(length)
