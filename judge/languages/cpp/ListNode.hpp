struct ListNode {
    int val;
    ListNode *next;
    ListNode(int val = 0, ListNode *next = 0) : val(val), next(next) {}
};
