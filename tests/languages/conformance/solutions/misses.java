// no duration: a Duration is an object like any other.
// no halves: two surrogates are how a string holds the character.
// no paddedKey: keys are never text in disguise.
// no takesLong: a method with a narrower parameter is not found.
// no takesNegative: likewise.
// no takesDouble: likewise.
// no echoesFloat: likewise.
// no takesKeys: the driver makes the set, with no comparator.
class TreeNode { Integer val; TreeNode left, right; }

class Solution {
    static class ListNode { float val; ListNode next; }
    static class Boxed { static class ListNode { Integer val; ListNode next; } }

    static TreeNode tree(Integer leaf) {
        TreeNode root = new TreeNode();
        root.val = 1;
        root.left = new TreeNode();
        root.left.val = leaf;
        return root;
    }

    long wrapped() { return (1L << 32) + 5; }
    boolean truth() { return true; }
    double fraction() { return 5.5; }
    Object unsignedMax() { return BigInteger.TWO.pow(64).subtract(BigInteger.ONE); }
    Object rounded() { return new BigDecimal(0x1p64 + 1).toBigInteger(); }
    long oddInteger() { return (1L << 53) + 1; }
    float single() { return 0.1f; }
    Object overflow() { return BigInteger.TEN.pow(400); }
    Double notANumber() { return Double.NaN; }
    int one() { return 1; }
    String twoLetters() { return "ab"; }
    String broken() { return "\ud800"; }
    String afterNul() { return "a\0"; }
    long[] wideItem() { return new long[] {1, 1L << 32}; }
    Integer[] nullItem() { return new Integer[] {1, null}; }
    Object view() { return java.nio.ByteBuffer.allocate(4); }
    Object sameMember() { return Set.of(2, (short) 1, 1L); }
    Object closeMembers() { return Set.of(1L << 53, (1L << 53) + 1); }
    Object sameKey() { return Map.of(1, 2, 1L, 2); }
    Object noMap() { return Set.of(); }
    int[] triple() { return new int[] {1, 2, 3}; }
    Object nullInList() {
        Boxed.ListNode head = new Boxed.ListNode();
        head.val = 1;
        head.next = new Boxed.ListNode();
        return head;
    }
    Object treeForList() { return tree(2); }
    TreeNode nullLeaf() { return tree(null); }
    boolean takesEmoji(char value) { return true; }
    boolean takesNode(ListNode value) { return true; }
    void printsByte() { System.out.write(0xFF); }
    void printsOnly() { System.out.println(4); }
}
