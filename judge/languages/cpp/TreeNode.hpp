struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int val = 0, TreeNode *left = 0, TreeNode *right = 0)
        : val(val), left(left), right(right) {}
};
