package judge_driver;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** One function of the plan, and the method or constructor that the solution has for it. */
final class Callee {
    private static final int RETURN = -1, STDOUT = -2;

    final boolean isConstructor;
    private final String[] names;
    private final SpecType[] params, answerTypes;
    private final int[] answerParts;
    private final Set<Executable> candidates = new HashSet<>();
    private Class<?> owner;
    private Executable found;
    private Type[] declared;
    private int leastMisfit = SpecType.UNFIT;
    private boolean prints;
    private long start;

    Callee(Arguments plan) throws IOException {
        isConstructor = plan.bool();
        names = plan.strings();
        params = SpecType.readAll(plan);
        answerParts = new int[plan.count()];
        answerTypes = new SpecType[answerParts.length];
        for (int i = 0; i < answerParts.length; i++) {
            answerParts[i] = plan.count();
            answerTypes[i] = SpecType.read(plan);
            prints |= answerParts[i] == STDOUT;
        }
    }

    /** Find the function in the first class that has it, taking the overload nearest the spec. */
    boolean find(String[] classes) throws ClassNotFoundException {
        for (int i = 0; found == null && i < classes.length; i++) {
            owner = Driver.load(classes[i]);
            if (isConstructor) {
                for (Executable candidate : owner.getDeclaredConstructors()) consider(candidate);
                continue;
            }
            for (String name : names) {
                for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
                    for (Method method : type.getDeclaredMethods()) {
                        if (method.getName().equals(name) && !method.isBridge()) consider(method);
                    }
                }
            }
        }
        return found != null;
    }

    /** Describe the signatures that have the function's name, to end the message that none fits. */
    String describeCandidates() {
        Set<String> signatures = new TreeSet<>();
        for (Executable candidate : candidates) {
            // Drop the packages and the enclosing classes of the parameters' types.
            String params = Arrays.stream(candidate.getGenericParameterTypes())
                    .map(type -> type.getTypeName().replaceAll("\\w+[.$]", ""))
                    .collect(Collectors.joining(", ", "(", ")"));
            String method = isConstructor ? "" : "." + candidate.getName();
            signatures.add(candidate.getDeclaringClass().getSimpleName() + method + params);
        }
        return signatures.isEmpty() ? "" : "; found " + String.join(" and ", signatures);
    }

    private void consider(Executable candidate) {
        candidates.add(candidate);
        Type[] types = candidate.getGenericParameterTypes();
        if (types.length != params.length || candidate.getParameterCount() != types.length) return;
        int misfit = 0;
        for (int i = 0; i < types.length; i++) misfit += params[i].misfit(types[i]);
        if (misfit >= leastMisfit || !candidate.trySetAccessible()) return;
        found = candidate;
        declared = types;
        leastMisfit = misfit;
    }

    Object[] read(Arguments request) throws IOException, ReflectiveOperationException {
        Object[] args = new Object[params.length];
        for (int i = 0; i < args.length; i++) args[i] = request.read(params[i], declared[i]);
        return args;
    }

    /** Before a call, create the class's one object if needed, and note the offset in stdout. */
    void prepare(Map<Class<?>, Object> instances) throws IOException, ReflectiveOperationException {
        if (!isConstructor && !Modifier.isStatic(found.getModifiers())
                && !instances.containsKey(owner)) {
            instances.put(owner, Driver.newInstance(owner));
        }
        if (prints) start = stdoutOffset();
    }

    Object invoke(Map<Class<?>, Object> instances, Object[] args)
            throws ReflectiveOperationException {
        if (!isConstructor) return ((Method) found).invoke(instances.get(owner), args);
        instances.put(owner, ((Constructor<?>) found).newInstance(args));
        return null;
    }

    void write(Object returned, Object[] args, Answer answer)
            throws IOException, ReflectiveOperationException {
        if (answerParts.length != 1) answer.text(answerParts.length == 0 ? "null" : "[");
        for (int i = 0; i < answerParts.length; i++) {
            int part = answerParts[i];
            if (i > 0) answer.text(",");
            if (part == STDOUT) answer.text("[" + start + "," + stdoutOffset() + "]");
            else answer.value(part == RETURN ? returned : args[part], answerTypes[i]);
        }
        if (answerParts.length > 1) answer.text("]");
    }

    private static long stdoutOffset() throws IOException {
        System.out.flush();
        return new FileOutputStream(FileDescriptor.out).getChannel().position();
    }
}
