class KitError extends RuntimeException {
    KitError(String text) { super(text); }
}

class EmptyError extends KitError {
    EmptyError(String text) { super(text); }
}

class Kit {
    private final Deque<Integer> values = new ArrayDeque<>();

    Kit(int start) {
        if (start < 0) throw new KitError("negative");
        values.push(start);
    }

    void add(int value) { values.push(value); }

    int takeLast() {
        if (values.isEmpty()) throw new EmptyError("nothing is left");  // THROWS
        return values.pop();
    }

    void order(List<Integer> values) { Collections.sort(values); }

    int halve(int[] values) {
        for (int i = 0; i < values.length; i++) values[i] /= 2;
        return values.length;
    }

    void say(String word) { System.out.println(word); }

    ListNode reverse(ListNode head) {
        ListNode last = null;
        for (; head != null; head = head.next) last = new ListNode(head.val, last);
        return last;
    }

    TreeNode mirror(TreeNode root) {
        return root == null ? null : new TreeNode(root.val, mirror(root.right), mirror(root.left));
    }

    ListNode ring(ListNode head) {
        head.next.next.next = head.next;
        return head;
    }

    TreeNode share(int levels) {
        TreeNode node = new TreeNode(0);
        for (int level = 1; level < levels; level++) node = new TreeNode(level, node, node);
        if (levels == 0) node.left = node;
        return node;
    }

    void misbehave(String how) {
        if (how.equals("exit")) System.exit(0);
        if (how.equals("recurse")) misbehave(how);
        while (how.equals("loop")) {}
    }
}
