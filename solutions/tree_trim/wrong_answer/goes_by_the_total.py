"""Takes a branch for dead if its scores do not add up to more than zero."""


class Solution:
    def trim(self, root):
        if root is None or self.total(root) <= 0:
            return None
        root.left, root.right = self.trim(root.left), self.trim(root.right)
        return root

    def total(self, node):
        return node.val + self.total(node.left) + self.total(node.right) if node else 0
