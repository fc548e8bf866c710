package judge_driver;

/** Why the driver cannot go on. It is no exception of the solution's. */
final class Failure extends IllegalStateException {
    private static final long serialVersionUID = 1;

    /** As reply.py names it. */
    final String kind;

    Failure(String kind, String message) {
        super(message);
        this.kind = kind;
    }
}
