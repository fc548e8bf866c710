import java.util.*;

public class Distinct {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        Set<Long> values = new HashSet<>();
        for (int n = input.nextInt(); n > 0; n--) values.add(input.nextLong() % 1000000);
        System.out.println(values.size());
    }
}
