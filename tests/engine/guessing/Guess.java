// With arguments it is an interactor whose number is 37, and without it is a solution.
import java.util.Scanner;

public class Guess {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int turn = 0; args.length > 0; turn++) {
            if (turn == 7 || !in.hasNextInt()) System.exit(43);
            int guess = in.nextInt();
            System.out.println(guess < 37 ? ">" : guess > 37 ? "<" : "=");
            if (guess == 37) System.exit(in.hasNext() ? 43 : 42);
        }
        for (int low = 1, high = 100;;) {
            int guess = (low + high) / 2;
            System.out.println(guess);
            String reply = in.next();
            if (reply.equals("=")) return;
            if (reply.equals("<")) high = guess - 1;
            else low = guess + 1;
        }
    }
}
