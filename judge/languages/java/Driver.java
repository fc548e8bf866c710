package judge_driver;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import sun.misc.Signal;
import sun.misc.SignalHandler;
import sun.misc.Unsafe;

/**
 * Runs a solution on a thread with a large stack, and says how it ended.
 *
 * <p>Its usual path has no lambdas, whose first use would add half to the JVM's time to start.
 */
public final class Driver implements Runnable, Thread.UncaughtExceptionHandler, SignalHandler {
    private static final int REQUEST = 3, ANSWER = 4, READY = 5, PROCEED = 6;
    private static final int INNER_FRAMES = 30, OUTER_FRAMES = 5, MAX_MESSAGE = 1000;
    private static final int WATCHED_CALLS = 4096, DETAILED_EXCEPTIONS = 200;

    private final String[] commandLine;
    private final Arguments request = new Arguments(new FileInputStream(descriptor(REQUEST)));
    private final Answer reply = new Answer(new FileOutputStream(descriptor(ANSWER)));
    private final FileOutputStream ready = new FileOutputStream(descriptor(READY));
    private final FileInputStream proceed = new FileInputStream(descriptor(PROCEED));
    private final Thread solution;
    private final String[] classes, files, fileNames;
    /** What to say if a function is not found, or if a program has no main. */
    private final String[] notFound;
    private final Callee[] callees;
    /** Dropped to make room for the reply when the heap is full. */
    private byte[] reserve = new byte[1 << 18];
    private boolean hasReplied;
    private long began, ended;

    private Driver(String[] commandLine) throws Exception {
        this.commandLine = commandLine;
        String folder = System.getProperty("judge.folder");
        try (FileInputStream file = new FileInputStream(folder + "/_judge.plan")) {
            Arguments plan = new Arguments(file);
            classes = plan.strings();
            files = plan.strings();
            fileNames = plan.strings();
            notFound = plan.strings();
            callees = new Callee[plan.count()];
            for (int i = 0; i < callees.length; i++) callees[i] = new Callee(plan);
        }
        solution = new Thread(null, this, "main", Long.getLong("judge.stack"));
    }

    public static void main(String[] commandLine) throws Exception {
        Driver driver = new Driver(commandLine);
        Thread.setDefaultUncaughtExceptionHandler(driver);
        Runtime.getRuntime().addShutdownHook(new Thread(driver));
        Signal.handle(new Signal("XCPU"), driver);
        driver.solution.start();
    }

    /** Wrap an inherited descriptor by reflection, as the sandbox denies /proc/self/fd. */
    private static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
        FileDescriptor descriptor = new FileDescriptor();
        Field field = FileDescriptor.class.getDeclaredField("fd");
        if (field.trySetAccessible()) {
            field.setInt(descriptor, number);
        } else {
            Field holder = Unsafe.class.getDeclaredField("theUnsafe");
            holder.setAccessible(true);
            Unsafe unsafe = (Unsafe) holder.get(null);
            unsafe.putInt(descriptor, unsafe.objectFieldOffset(field), number);
        }
        return descriptor;
    }

    @Override
    public void run() {
        try {
            if (Thread.currentThread() != solution) {
                onExit();
                return;
            }
            boolean isShared = awaitRequest();
            if (!isShared) {
                ready.close();
                proceed.close();
            }
            if (isProgram()) runMain();
            else serve(isShared);
        } catch (ReflectiveOperationException | IOException error) {
            boolean isWrapped = error instanceof InvocationTargetException;
            uncaughtException(solution, isWrapped ? error.getCause() : error);
        }
    }

    private boolean isProgram() {
        return callees.length == 0;
    }

    private void runMain() throws ReflectiveOperationException {
        Method chosen = null;
        List<String> owners = new ArrayList<>();
        for (String name : classes) {
            Method main = mainOf(load(name));
            if (main != null) owners.add(name);
            if (chosen == null) chosen = main;
        }
        if (chosen == null) throw new Failure("missing", notFound[0]);
        if (owners.size() > 1) {
            reply.remark = "there is a main in " + String.join(" and in ", owners) + ", and that of "
                    + owners.get(0) + " ran";
        }
        Object[] args = chosen.getParameterCount() == 0 ? null : new Object[] {commandLine};
        boolean isStatic = Modifier.isStatic(chosen.getModifiers());
        chosen.setAccessible(true);
        chosen.invoke(isStatic ? null : newInstance(chosen.getDeclaringClass()), args);
    }

    private static Method mainOf(Class<?> owner) {
        Method main = null;
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals("main")) continue;
            Class<?>[] params = method.getParameterTypes();
            if (params.length == 1 && params[0] == String[].class) main = method;
            else if (params.length == 0 && main == null) main = method;
        }
        return main;
    }

    private void serve(boolean isShared) throws ReflectiveOperationException, IOException {
        while (true) {
            answerRequest();
            synchronized (this) {
                summarise();
                reply.flush();
                System.out.flush();
                if (!isShared || !awaitRequest()) halt(0);
                hasReplied = false;
                reply.remark = "";
            }
        }
    }

    /** Signal that the JVM is up or the reply is complete. Return whether the process is shared. */
    private boolean awaitRequest() {
        try {
            ready.write(0);
            boolean isShared = proceed.read() == '+';
            began = System.nanoTime();
            ended = 0;
            return isShared;
        } catch (IOException error) {
            return false;
        }
    }

    /** Read a request, make its calls, and write a line for each. */
    private void answerRequest() throws ReflectiveOperationException, IOException {
        Map<Class<?>, Object> instances = new HashMap<>();
        request.forget();
        int count = request.count(), exceptions = 0;
        for (int number = 0; number < count; number++) {
            int index = request.count();
            Callee callee = callees[index];
            if (!callee.find(classes)) {
                throw new Failure("missing", notFound[index] + callee.describeCandidates());
            }
            Object[] args = callee.read(request);
            if (number == 0) began = System.nanoTime();
            callee.prepare(instances);
            Object returned = null;
            Throwable raised = null;
            try {
                returned = callee.invoke(instances, args);
            } catch (InvocationTargetException wrapper) {
                raised = wrapper.getCause();
                boolean isFatal = raised instanceof VirtualMachineError || raised instanceof LinkageError;
                if (isFatal || isOutOfMemory(raised)) throw wrapper;
                if (callee.isConstructor) count = 1;
            }
            if (number == count - 1) ended = System.nanoTime();
            synchronized (this) {
                if (raised == null) callee.write(returned, args, reply);
                else writeRaised(raised, exceptions++ < DETAILED_EXCEPTIONS);
                reply.text("\n");
                if (number < count - 1 && number < WATCHED_CALLS) reply.flush();
            }
        }
    }

    /** Write an exception. Without `inDetail`, only its classes, to stay in the output limit. */
    private void writeRaised(Throwable error, boolean inDetail) throws IOException {
        reply.text("{\"raised\":[");
        for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) {
            if (type != error.getClass()) reply.text(",");
            reply.string(type.getName());
        }
        reply.text("]");
        if (inDetail) writeDetails(error.toString(), error.getStackTrace());
        reply.text("}");
    }

    static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, Driver.class.getClassLoader());
    }

    static Object newInstance(Class<?> owner) throws ReflectiveOperationException {
        try {
            Constructor<?> constructor = owner.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (NoSuchMethodException | InstantiationException error) {
            throw new Failure("missing", owner.getSimpleName() + " cannot be made without arguments");
        }
    }

    private static boolean isOutOfMemory(Throwable error) {
        for (int i = 0; error != null && i < 10; i++, error = error.getCause()) {
            if (error instanceof OutOfMemoryError) return true;
        }
        return false;
    }

    private synchronized void onExit() throws IOException {
        if (!isProgram()) {
            fail("exception", "called System.exit instead of returning", solution.getStackTrace());
        }
        summarise();
        reply.flush();
        System.out.flush();
    }

    @Override
    public void uncaughtException(Thread thread, Throwable error) {
        reserve = null;
        try {
            if (error instanceof ExceptionInInitializerError && error.getCause() != null) {
                error = error.getCause();
            }
            if (error instanceof Failure) {
                fail(((Failure) error).kind, error.getMessage(), new StackTraceElement[0]);
            }
            String failure = isOutOfMemory(error) ? "memory" : "exception";
            fail(failure, error.toString(), error.getStackTrace());
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** Handle SIGXCPU: report where the solution is, before the process is killed. */
    @Override
    public void handle(Signal signal) {
        fail("stopped", "", solution.getStackTrace());
    }

    private synchronized void fail(String failure, String message, StackTraceElement[] stack) {
        try {
            openSummary();
            String remark = reply.remark;
            if (!remark.isEmpty()) message = message.isEmpty() ? remark : message + "; " + remark;
            reply.text(",\"failure\":\"" + failure + "\"");
            writeDetails(message, stack);
            reply.text("}");
            halt(1);
        } catch (IOException error) {
            Runtime.getRuntime().halt(1);
        }
    }

    private void writeDetails(String message, StackTraceElement[] stack) throws IOException {
        reply.text(",\"message\":");
        reply.string(message.substring(0, Math.min(message.length(), MAX_MESSAGE)));
        reply.text(",\"frames\":[");
        writeFrames(stack);
        reply.text("]");
    }

    /** Write the solution's own frames: all of a short stack, and both ends of a long one. */
    private void writeFrames(StackTraceElement[] stack) throws IOException {
        int written = 0;
        for (int depth = stack.length - 1; depth >= 0; depth--) {
            StackTraceElement frame = stack[depth];
            if (written >= OUTER_FRAMES && depth >= INNER_FRAMES) continue;
            if (frame.getModuleName() != null || frame.getClassName().startsWith("judge_driver.")) {
                continue;
            }
            for (int i = 0; i < files.length; i++) {
                if (!files[i].equals(frame.getFileName())) continue;
                reply.text(written++ == 0 ? "[" : ",[");
                reply.string(fileNames[i]);
                reply.text("," + Math.max(0, frame.getLineNumber()) + ",");
                reply.string(frame.getMethodName());
                reply.text("]");
            }
        }
    }

    private void summarise() throws IOException {
        openSummary();
        reply.text(",\"message\":");
        reply.string(reply.remark);
        reply.text("}");
    }

    private void openSummary() throws IOException {
        if (hasReplied) Runtime.getRuntime().halt(1);
        hasReplied = true;
        // A CPU clock takes 20 ms to load. This is wall time, which the judge caps at CPU time.
        reply.text("\f{\"time_ms\":" + ((ended == 0 ? System.nanoTime() : ended) - began) + "e-6");
    }

    /** Flush and exit at once, even if the solution left threads running. */
    private void halt(int status) throws IOException {
        reply.flush();
        System.out.flush();
        Runtime.getRuntime().halt(status);
    }
}
