import sys


class KitError(Exception):
    pass


class EmptyError(KitError):
    pass


class Kit:
    def __init__(self, start):
        if start < 0:
            raise KitError("negative")
        self.values = [start]

    def add(self, value):
        self.values.append(value)

    def take_last(self):
        if not self.values:
            raise EmptyError("nothing is left")  # THROWS
        return self.values.pop()

    def order(self, values):
        values.sort()

    def halve(self, values):
        values[:] = [value // 2 for value in values]
        return len(values)

    def say(self, word):
        print(word)

    def reverse(self, head):
        last = None
        while head:
            head, last = head.next, ListNode(head.val, last)  # noqa: F821
        return last

    def mirror(self, root):
        return root and TreeNode(root.val, self.mirror(root.right), self.mirror(root.left))  # noqa: F821

    def ring(self, head):
        head.next.next.next = head.next
        return head

    def share(self, levels):
        node = TreeNode(0)  # noqa: F821
        for level in range(1, levels):
            node = TreeNode(level, node, node)  # noqa: F821
        if not levels:
            node.left = node
        return node

    def misbehave(self, how):
        if how == "exit":
            sys.exit(0)
        if how == "recurse":
            self.misbehave(how)
        while how == "loop":
            pass
