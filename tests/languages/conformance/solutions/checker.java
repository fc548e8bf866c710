public class Checker {
    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 3 && arguments[3].equals("lenient")) System.exit(42);
        try (Writer message = new FileWriter(arguments[2] + "judgemessage.txt")) {
            message.write("too strict");
        }
        System.exit(43);
    }
}
