#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>
using namespace std;

struct KitError : runtime_error {
    KitError(const char *text) : runtime_error(text) {}
};
struct EmptyError : KitError {
    EmptyError(const char *text) : KitError(text) {}
};

class Kit {
    vector<int> values;

public:
    Kit(long long start) {
        if (start < 0) throw KitError("negative");
        values.push_back(start);
    }
    void add(int value) { values.push_back(value); }
    int takeLast() {
        if (values.empty()) throw EmptyError("nothing is left");  // THROWS
        int last = values.back();
        values.pop_back();
        return last;
    }
    void order(vector<int> &values) { sort(values.begin(), values.end()); }
    int halve(vector<int> &values) {
        for (int &value : values) value /= 2;
        return values.size();
    }
    void say(const string &word) { puts(word.c_str()); }
    ListNode *reverse(ListNode *head) {
        ListNode *last = nullptr;
        for (; head; head = head->next) last = new ListNode(head->val, last);
        return last;
    }
    TreeNode *mirror(TreeNode *root) {
        return root ? new TreeNode(root->val, mirror(root->right), mirror(root->left)) : nullptr;
    }
    ListNode *ring(ListNode *head) {
        head->next->next->next = head->next;
        return head;
    }
    TreeNode *share(int levels) {
        TreeNode *node = new TreeNode(0);
        for (int level = 1; level < levels; level++) node = new TreeNode(level, node, node);
        if (!levels) node->left = node;
        return node;
    }
    void misbehave(const string &how) {
        if (how == "exit") exit(0);
        if (how == "recurse") misbehave(how);
        for (volatile bool goes_on = how == "loop"; goes_on;) {}
    }
};
