import os
import socket
import sys
import threading
import time

calls = 0


def descend(depth):
    return 1 + descend(depth - 1) if depth else 0


def trespass(how, target):
    if how == "read":
        open(target).close()
    if how == "write":
        open(target, "w").close()
    if how == "spawn" and not os.fork():
        os._exit(0)
    if how == "connect":
        socket.create_connection(("127.0.0.1", int(target))).close()


def act(how, target):
    global calls
    calls += 1
    if how == "print":
        print("debug text")
    if how == "recurse":
        return [descend(100_000) - 99_999]
    if how == "thread":
        threading.Thread(target=time.sleep, args=(60,)).start()
    if how == "churn":
        for _ in range(500):
            bytearray(b"x") * 2**20
    if how == "fill":
        return [len(bytearray(b"x") * int(target) * 2**20) // int(target) // 2**20]
    if how == "stdin":
        return [1 + len(sys.stdin.read())]
    if how == "environment":
        return [int(target not in os.environ)]
    if how in ("read", "write", "spawn", "connect"):
        try:
            trespass(how, target)
            return [0]
        except OSError:
            return [1]
    if how == "wrong":
        return [2]
    if how == "hoard":
        return [len([bytearray(b"x") * 2**20 for _ in range(1000)])]
    if how == "bottomless":
        return [descend(10**8)]
    if how == "flood":
        for _ in range(1000):
            print("x" * 100_000)
    if how == "huge":
        return [10**9] * 500_000
    if how == "throw":
        raise ValueError("no luck")  # THROWS
    if how == "exit":
        sys.exit(0)
    if how == "loop":
        sum(range(10**10))
    if how == "sleep":
        time.sleep(60)
    return [calls]


if __name__ == "__main__":
    how, target = input().split()
    if how == "status":
        sys.exit(int(target))
    print(sys.stdin.read() if how == "echo" else " ".join(map(str, act(how, target))))
