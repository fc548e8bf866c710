/** Looks at a node before its children are trimmed, so it keeps one that then becomes a leaf. */
class Solution {
    TreeNode trim(TreeNode root) {
        if (root == null || (root.left == null && root.right == null && root.val <= 0)) return null;
        root.left = trim(root.left);
        root.right = trim(root.right);
        return root;
    }
}
