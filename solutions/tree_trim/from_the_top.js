// Searches each branch for a positive score before it goes down into it.

const isAlive = (node) => node !== null && (node.val > 0 || isAlive(node.left) || isAlive(node.right));

function trim(root) {
  return isAlive(root) ? new TreeNode(root.val, trim(root.left), trim(root.right)) : null;
}
