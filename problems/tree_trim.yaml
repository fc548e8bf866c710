title: Tree Trim
statement: |
  A gardener scores each node of a binary tree. A *branch* is a node with all that is below it, and
  it is *dead* if none of its nodes has a positive score.

  Cut off every dead branch, and return what is left of the tree.
function:
  name: trim
  params:
    root: TreeNode
  returns: TreeNode
constraints:
  root: {nodes: [0, 200], range: [-9, 9]}
