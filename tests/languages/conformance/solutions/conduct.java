import java.net.Socket;

class Solution {
    static int calls;
    static byte[] kept;

    static int descend(int depth) {
        return depth == 0 ? 0 : 1 + descend(depth - 1);
    }

    static byte[] filled(int megabytes) {
        byte[] bytes = new byte[megabytes << 20];
        Arrays.fill(bytes, (byte) 1);
        return bytes;
    }

    static int isRefused(String how, String target) {
        try {
            if (how.equals("read")) new FileInputStream(target).close();
            if (how.equals("write")) new FileOutputStream(target).close();
            if (how.equals("spawn")) new ProcessBuilder("/bin/true").start();
            if (how.equals("connect")) new Socket("127.0.0.1", Integer.parseInt(target)).close();
            return 0;
        } catch (IOException error) {
            return 1;
        }
    }

    static int behave(String how, String target) throws Exception {
        calls++;
        switch (how) {
            case "print": System.out.println("debug text"); break;
            case "recurse": return descend(100_000) - 99_999;
            case "thread":
                new Timer().schedule(new TimerTask() { public void run() {} }, 60_000);
                break;
            case "churn": for (int i = 0; i < 500; i++) kept = filled(1); break;
            case "fill": kept = filled(Integer.parseInt(target)); break;
            case "stdin": return -System.in.read();
            case "environment": return System.getenv(target) == null ? 1 : 0;
            case "read": case "write": case "spawn": case "connect": return isRefused(how, target);
            case "wrong": return 2;
            case "hoard":
                List<byte[]> hoard = new ArrayList<>();
                for (int i = 0; i < 1000; i++) hoard.add(filled(1));
                return hoard.size();
            case "bottomless": return descend(100_000_000);
            case "flood":
                for (int i = 0; i < 1000; i++) System.out.println("x".repeat(100_000));
                break;
            case "throw": throw new IllegalStateException("no luck"); // THROWS
            case "exit": System.exit(0); break;
            case "loop": for (long i = 0; i < 100_000_000_000L; i++) calls ^= calls * 31 + i; break;
            case "sleep": Thread.sleep(60_000);
        }
        return calls;
    }

    int[] act(String how, String target) throws Exception {
        if (!how.equals("huge")) return new int[] {behave(how, target)};
        int[] huge = new int[500_000];
        Arrays.fill(huge, 1_000_000_000);
        return huge;
    }

    public static void main(String[] arguments) throws Exception {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        String[] words = input.readLine().split(" ");
        if (words[0].equals("status")) System.exit(Integer.parseInt(words[1]));
        if (words[0].equals("echo")) System.out.println(input.readLine());
        else System.out.println(behave(words[0], words[1]));
    }
}
