def check(args, expected, actual):
    return len(actual) == len(expected) or "another length"
