function:
  name: gather
  params:
    maybe: int?[]
    table: map<string, int[]>
    members: set<char>
    pair: tuple<long, double>
    chain: ListNode
    tree: TreeNode
  returns: tuple<int?, map<string, int[]>, set<char>, tuple<long, double>, ListNode, TreeNode>
constraints:
  maybe: {items: {range: [-2^31, 2^31-1]}}
  table:
    length: [0, 2*10^5]
    keys: {chars: ab}
    values: {length: [0, 10^1]}
  members: {length: [0, 2], items: {one_of: [x, y]}}
  pair: {parts: [{range: [0, 10^12]}, {}]}
  chain: {length: [0, 3], sorted: true, distinct: true}
  tree: {nodes: [0, 3], depth: [0, 3], search_tree: true, distinct: true, range: [1, 9]}
python: {prelude: leetcode}
isolation: solution
