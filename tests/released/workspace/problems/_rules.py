def is_small(number):
    return number < 2**50
