// Lists every link level by level, and cuts in the reverse order, so that nothing recurses.

#include <vector>

class Solution {
public:
    TreeNode *trim(TreeNode *root) {
        std::vector<TreeNode **> links = {&root};
        for (size_t i = 0; i < links.size(); i++) {
            if (TreeNode *node = *links[i]) links.insert(links.end(), {&node->left, &node->right});
        }
        for (size_t i = links.size(); i--;) {
            const TreeNode *node = *links[i];
            if (node && !node->left && !node->right && node->val <= 0) *links[i] = nullptr;
        }
        return root;
    }
};
