// Reads and writes ListNode and TreeNode, whether predefined or defined by the solution.

namespace judge_driver {

// A solution's own node class may be constructed from the value, the value and links, or nothing.
template <class T> auto new_node(int value, Rank<3>) -> decltype(new T(value)) {
    return new T(value);
}
template <class T> auto new_node(int value, Rank<2>) -> decltype(new T(value, nullptr)) {
    return new T(value, nullptr);
}
template <class T> auto new_node(int value, Rank<1>) -> decltype(new T(value, nullptr, nullptr)) {
    return new T(value, nullptr, nullptr);
}
template <class T> T *new_node(int, Rank<0>) { return new T(); }

template <class T> Plain<T> *take_node() {
    const int value = take_int();
    Plain<T> *node = judge_driver::new_node<Plain<T>>(value, Rank<3>());
    node->val = value;
    require_held(value, node->val);
    return node;
}

template <class T> void give_val(const void *node) {
    const T *const typed = static_cast<const T *>(node);
    // A null `char *` would be written as a missing node.
    if (traits::is_pointer<decltype(typed->val)>::value) give_text("{\"object\":\"a pointer\"}");
    else Untyped::give(typed->val);
}

struct LinkedList {
    template <class T> static auto fill(T *&head) -> decltype(void(head->next)) {
        Plain<T> *first = nullptr, **link = &first;
        for (unsigned long left = take_bits(4); left; left--) {
            *link = take_node<T>();
            link = &(*link)->next;
        }
        *link = nullptr;
        head = first;
    }
    template <class T> static const void *next(const void *node, int) {
        return static_cast<const T *>(node)->next;
    }
    template <class T> static void give(T *head) { give_list(head, next<T>, give_val<T>); }
};

struct Tree {
    template <class T> static auto fill(T *&root) -> decltype(void(root->left)) {
        const unsigned long size = take_bits(4);
        Plain<T> *first = nullptr, ***links = new Plain<T> **[2 * size + 1], ***end = links;
        *end++ = &first;
        for (unsigned long i = 0; i < size; i++) {
            if (!take_bool()) continue;
            Plain<T> *node = *links[i] = take_node<T>();
            node->left = node->right = nullptr;
            *end++ = &node->left;
            *end++ = &node->right;
        }
        delete[] links;
        root = first;
    }
    template <class T> static const void *child(const void *node, int side) {
        return side ? static_cast<const T *>(node)->right : static_cast<const T *>(node)->left;
    }
    template <class T> static void give(T *root) { give_tree(root, child<T>, give_val<T>); }
};

}  // namespace judge_driver
