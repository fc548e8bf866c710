class KitError extends Error {}
class EmptyError extends KitError {}

var Kit = function (start) {
  if (start < 0) throw new KitError("negative");
  this.values = [start];
};

Object.assign(Kit.prototype, {
  add(value) {
    this.values.push(value);
  },
  takeLast() {
    if (!this.values.length) throw new EmptyError("nothing is left"); // THROWS
    return this.values.pop();
  },
  order(values) {
    values.sort((a, b) => a - b);
  },
  halve(values) {
    values.forEach((value, at) => (values[at] = value >> 1));
    return values.length;
  },
  say(word) {
    console.log(word);
  },
  reverse(head) {
    let last = null;
    for (; head; head = head.next) last = new ListNode(head.val, last);
    return last;
  },
  mirror(root) {
    return root && new TreeNode(root.val, this.mirror(root.right), this.mirror(root.left));
  },
  ring(head) {
    head.next.next.next = head.next;
    return head;
  },
  share(levels) {
    let node = new TreeNode(0);
    for (let level = 1; level < levels; level++) node = new TreeNode(level, node, node);
    if (!levels) node.left = node;
    return node;
  },
  misbehave(how) {
    if (how === "exit") process.exit(0);
    if (how === "recurse") this.misbehave(how);
    while (how === "loop");
  },
});
