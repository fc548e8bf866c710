package judge_driver;

/** An error that the driver itself detects, such as a missing method or a cyclic answer. */
final class Failure extends IllegalStateException {
    private static final long serialVersionUID = 1;

    /** The value of a member of `Failure` in reply.py, such as "missing". */
    final String kind;

    Failure(String kind, String message) {
        super(message);
        this.kind = kind;
    }

    /** Return the failure for an argument that would not reach the solution as it is. */
    static Failure cannotHold(String reason) {
        return new Failure("unfit", "a parameter's type cannot hold its argument: " + reason);
    }
}
