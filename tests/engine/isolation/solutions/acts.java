class Solution {
    static int calls, debt;
    static volatile long turns;
    static List<byte[]> kept = new ArrayList<>();

    int act(String what, int[] values) {
        System.out.println(what + " " + ++calls);
        int answer = debt;
        for (int value : values) answer += value;
        if (what.equals("state")) debt++;
        if (what.equals("change")) Arrays.fill(values, 0);
        if (what.equals("leak")) kept.add(new byte[20 << 20]);
        if (what.equals("hog")) kept.add(new byte[80 << 20]);
        while (what.equals("loop") && turns < 10_000_000_000L) turns++;
        if (what.equals("exit")) System.exit(0);
        if (what.equals("raise")) throw new IllegalStateException();
        return answer + (what.equals("wrong") ? 1 : 0);
    }
}
