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
import java.util.List;
import sun.misc.Signal;
import sun.misc.SignalHandler;
import sun.misc.Unsafe;

/**
 * Runs a solution on a thread with a large stack, and says how it ended.
 *
 * <p>It has no lambdas, whose first use would add half to the time that the JVM takes to start.
 */
public final class Driver implements Runnable, Thread.UncaughtExceptionHandler, SignalHandler {
    private static final int REQUEST = 3, ANSWER = 4, READY = 5, PROCEED = 6;
    private static final int INNER_FRAMES = 30, OUTER_FRAMES = 5, MAX_MESSAGE = 1000;

    private final String[] commandLine;
    private final Arguments request = new Arguments(new FileInputStream(descriptor(REQUEST)));
    private final Answer reply = new Answer(new FileOutputStream(descriptor(ANSWER)));
    private final Thread solution;
    private final String[] classes, methods, files, fileNames;
    private final SpecType[] signature;
    private final String notFound;
    /** Dropped to make room for the reply when the heap is full. */
    private byte[] reserve = new byte[1 << 18];
    private volatile String note = "";
    private boolean hasReplied;
    private long began;

    private Driver(String[] commandLine) throws Exception {
        this.commandLine = commandLine;
        String folder = System.getProperty("java.class.path");
        try (FileInputStream file = new FileInputStream(folder + "/_judge.plan")) {
            Arguments plan = new Arguments(file);
            classes = plan.strings();
            methods = plan.strings();
            files = plan.strings();
            fileNames = plan.strings();
            notFound = plan.strings()[0];
            signature = SpecType.readAll(plan);
        }
        solution = new Thread(null, this, "main", Long.getLong("judge.stack"));
    }

    public static void main(String[] commandLine) throws Exception {
        Driver driver = new Driver(commandLine);
        Thread.setDefaultUncaughtExceptionHandler(driver);
        Runtime.getRuntime().addShutdownHook(new Thread(driver));
        Signal.handle(new Signal("XCPU"), driver);
        try (FileOutputStream ready = new FileOutputStream(descriptor(READY));
                FileInputStream proceed = new FileInputStream(descriptor(PROCEED))) {
            ready.write(0);
            proceed.read();
        }
        driver.began = System.nanoTime();
        driver.solution.start();
    }

    /** Java can open an inherited descriptor only through /proc, which is out of reach. */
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
            if (Thread.currentThread() != solution) onExit();
            else if (isProgram()) runMain();
            else call();
        } catch (ReflectiveOperationException | IOException error) {
            boolean isWrapped = error instanceof InvocationTargetException;
            uncaughtException(solution, isWrapped ? error.getCause() : error);
        }
    }

    private boolean isProgram() {
        return signature.length == 0;
    }

    private void runMain() throws ReflectiveOperationException {
        Method chosen = null;
        List<String> owners = new ArrayList<>();
        for (String name : classes) {
            Method main = mainOf(load(name));
            if (main != null) owners.add(name);
            if (chosen == null) chosen = main;
        }
        if (chosen == null) fail("missing", notFound, new StackTraceElement[0]);
        if (owners.size() > 1) {
            note = "there is a main in " + String.join(" and in ", owners) + ", and that of "
                    + owners.get(0) + " ran";
        }
        Object[] args = chosen.getParameterCount() == 0 ? null : new Object[] {commandLine};
        invoke(chosen.getDeclaringClass(), chosen, args);
    }

    private static Method mainOf(Class<?> owner) {
        Method found = null;
        for (Method method : owner.getDeclaredMethods()) {
            if (!method.getName().equals("main")) continue;
            Class<?>[] params = method.getParameterTypes();
            if (params.length == 1 && params[0] == String[].class) found = method;
            else if (params.length == 0 && found == null) found = method;
        }
        return found;
    }

    private void call() throws ReflectiveOperationException, IOException {
        for (String name : classes) {
            Class<?> owner = load(name);
            Method method = bestMethod(owner);
            if (method == null) continue;
            Object[] args = request.read(signature, method.getGenericParameterTypes());
            began = System.nanoTime();
            Object answer = invoke(owner, method, args);
            synchronized (this) {
                openReply();
                reply.text("}\n");
                reply.value(answer, signature[0].height() + 1);
                halt(0);
            }
        }
        fail("missing", notFound, new StackTraceElement[0]);
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, Driver.class.getClassLoader());
    }

    /** Of a method's overloads, choose the one whose parameters are closest to the spec's. */
    private Method bestMethod(Class<?> owner) {
        Method best = null;
        int leastMisfit = Arguments.UNFIT;
        for (String name : methods) {
            for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
                for (Method method : type.getDeclaredMethods()) {
                    if (!method.getName().equals(name) || method.isBridge()) continue;
                    int misfit = Arguments.misfit(signature, method.getGenericParameterTypes());
                    if (misfit < leastMisfit) {
                        best = method;
                        leastMisfit = misfit;
                    }
                }
            }
        }
        return best;
    }

    private Object invoke(Class<?> owner, Method method, Object[] args)
            throws ReflectiveOperationException {
        Object instance = null;
        if (!Modifier.isStatic(method.getModifiers())) {
            try {
                Constructor<?> constructor = owner.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            } catch (NoSuchMethodException | InstantiationException error) {
                String message = owner.getSimpleName() + " cannot be made without arguments";
                fail("missing", message, new StackTraceElement[0]);
            }
        }
        method.setAccessible(true);
        return method.invoke(instance, args);
    }

    private synchronized void onExit() throws IOException {
        if (!isProgram()) {
            fail("exception", "called System.exit instead of returning", solution.getStackTrace());
        }
        openReply();
        reply.text(",\"message\":");
        reply.string(note);
        reply.text("}");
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
            String failure = "exception";
            Throwable cause = error;
            for (int i = 0; cause != null && i < 10; i++, cause = cause.getCause()) {
                if (cause instanceof OutOfMemoryError) failure = "memory";
            }
            fail(failure, error.toString(), error.getStackTrace());
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    /** The time is up, and the kill is coming. */
    @Override
    public void handle(Signal signal) {
        fail("stopped", "", solution.getStackTrace());
    }

    private synchronized void fail(String failure, String message, StackTraceElement[] stack) {
        try {
            openReply();
            if (!note.isEmpty()) message = message.isEmpty() ? note : message + "; " + note;
            reply.text(",\"failure\":\"" + failure + "\",\"message\":");
            reply.string(message.substring(0, Math.min(message.length(), MAX_MESSAGE)));
            reply.text(",\"frames\":[");
            writeFrames(stack);
            reply.text("]}");
            halt(1);
        } catch (IOException error) {
            Runtime.getRuntime().halt(1);
        }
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

    private void openReply() throws IOException {
        if (hasReplied) Runtime.getRuntime().halt(1);
        hasReplied = true;
        // A CPU clock takes 20 ms to load. This is wall time, which the judge caps at CPU time.
        reply.text("{\"time_ms\":" + (System.nanoTime() - began) + "e-6");
    }

    /** Leave at once, whatever threads the solution left running. */
    private void halt(int status) throws IOException {
        reply.flush();
        System.out.flush();
        Runtime.getRuntime().halt(status);
    }
}
