def parity():
    return "even"
