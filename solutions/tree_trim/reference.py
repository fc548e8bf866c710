"""Trims the children first. A node that is then a leaf stays only if its score is positive."""


class Solution:
    def trim(self, root):
        if root is None:
            return None
        root.left, root.right = self.trim(root.left), self.trim(root.right)
        return root if root.left or root.right or root.val > 0 else None
