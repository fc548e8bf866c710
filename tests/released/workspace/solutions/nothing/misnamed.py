def other():
    return "even"
