class Stack:
    def __init__(self, capacity):
        if capacity < 1:
            raise ValueError("no room")
        self.values = []

    def push(self, value):
        self.values.append(value)

    def has(self, value):
        return value in self.values

    def pop(self):
        return self.values.pop()

    def show(self):
        print(*self.values)

    def drain(self, into):
        drained, self.values = self.values, []
        into += drained
        return len(drained)
