"""A file may define its own nodes, and hold its arguments in other types than a stub's."""

import pytest

from tests.languages.judged import needs, results
from tests.workspaces import Workspace

SPEC = """
    interface:
      class: Table
      constructor: {root: TreeNode, rows: "map<int, tuple<int, int>>"}
      functions:
        shifted: {returns: "map<int, tuple<int, int>>"}
    """
CASES = "- {args: [[1, 2], {5: [6, 7]}], calls: [{call: shifted, expected: {5: [8, 7]}}]}"
# Only the library of C++98 leaves the name `next` free.
CPP = """
    #include <map>
    using namespace std;
    int next;
    struct TreeNode {
        int val;
        TreeNode *left, *right;
        TreeNode(int x, TreeNode *l, TreeNode *r) : val(x), left(l), right(r) {}
    };
    typedef map<long, pair<long, int> > Rows;
    struct Table {
        Rows rows;
        Table(const TreeNode *root, const Rows &rows) : rows(rows) { next = root->left->val; }
        Rows &shifted() { rows[5].first += next; return rows; }
    };
    """
JAVA = """
    import javafx.util.Pair;
    class TreeNode { int val; TreeNode left, right; TreeNode(int x) { val = x; } }
    class Table {
        int[] row;
        Table(TreeNode root, TreeMap<Integer, Pair<Integer, Integer>> rows) {
            row = new int[] {rows.get(5).getKey() + root.left.val, rows.get(5).getValue()};
        }
        Map<Integer, int[]> shifted() { return Map.of(5, row); }
    }
    """
JAVASCRIPT = """
    class TreeNode { below() { return this.left.val; } }
    export default class {
      constructor(root, rows) { this.row = [rows.get(5)[0] + root.below(), rows.get(5)[1]]; }
      async shifted() { return { 5: this.row }; }
    }
    """


@pytest.mark.parametrize(
    ("name", "source"),
    [
        pytest.param("a.cpp", CPP, marks=needs("cpp"), id="cpp"),
        pytest.param("a.java", JAVA, marks=needs("java"), id="java"),
        pytest.param("a.js", JAVASCRIPT, marks=needs("javascript"), id="javascript"),
    ],
)
def test_own_types_are_filled_and_read(tmp_path, name, source):
    files = {"problems/p.yaml": SPEC, "testcases/p/all.yaml": CASES, f"solutions/p/{name}": source}
    (result,) = results(Workspace(tmp_path).write(files)).values()
    assert result.verdict == "AC", result
