import time


def same(n):
    while n == 4 and time.process_time() < 5:
        pass
    return n
