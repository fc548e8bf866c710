package judge_driver;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import judge_driver.predefined.ListNode;
import judge_driver.predefined.TreeNode;

/** Reads and writes linked lists or trees, whether their class is predefined or the solution's. */
final class Nodes {
    private static final int MAX_REPEATS = 100_000;
    private static final Map<Class<?>, Nodes> KNOWN = new IdentityHashMap<>();

    private final Class<?> type;
    private final Field val;
    private final Field[] links;

    private Nodes(Class<?> type) throws NoSuchFieldException {
        this.type = type;
        val = field("val");
        boolean isList = type.getSimpleName().equals("ListNode");
        links = isList ? new Field[] {field("next")} : new Field[] {field("left"), field("right")};
    }

    static Nodes of(Class<?> type) throws NoSuchFieldException {
        if (!KNOWN.containsKey(type)) KNOWN.put(type, new Nodes(type));
        return KNOWN.get(type);
    }

    static Class<?> classNamed(String tag) {
        try {
            return Class.forName(tag, false, Nodes.class.getClassLoader());
        } catch (ClassNotFoundException error) {
            return tag.equals("ListNode") ? ListNode.class : TreeNode.class;
        }
    }

    /** Return the value's class or superclass whose simple name is `tag`, or null. */
    static Class<?> classOf(Object value, String tag) {
        Class<?> type = value.getClass();
        while (type != null && !type.getSimpleName().equals(tag)) type = type.getSuperclass();
        return type;
    }

    private Field field(String name) throws NoSuchFieldException {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) return field;
            }
        }
        throw new NoSuchFieldException(type.getSimpleName() + " has no field " + name);
    }

    /** Read a list or tree level by level. A list is a tree with one link per node and no nulls. */
    Object read(Arguments request) throws IOException, ReflectiveOperationException {
        // Any constructor will do, as the fields are set afterwards. Take the shortest.
        Constructor<?> constructor = null;
        for (Constructor<?> other : type.getDeclaredConstructors()) {
            int most = constructor == null ? Integer.MAX_VALUE : constructor.getParameterCount();
            if (other.getParameterCount() < most) constructor = other;
        }
        constructor.setAccessible(true);
        Class<?>[] params = constructor.getParameterTypes();
        Object[] args = new Object[params.length];
        List<Object> nodes = new ArrayList<>();
        for (int i = 0, size = request.count(); i < size; i++) {
            if (links.length == 2 && !request.bool()) continue;
            int value = request.count();
            for (int at = 0; at < args.length; at++) {
                if (params[at] == int.class || params[at] == long.class) args[at] = value;
            }
            Object node = constructor.newInstance(args);
            val.set(node, value);
            if (val.getType() == float.class && (long) val.getFloat(node) != value) {
                throw Failure.cannotHold("a float val would round " + value);
            }
            if (i > 0) links[(i - 1) % links.length].set(nodes.get((i - 1) / links.length), node);
            nodes.add(node);
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    void write(Object first, Answer answer) throws IOException, ReflectiveOperationException {
        answer.text("[");
        if (links.length == 1) writeList(first, answer);
        else writeTree(first, answer);
        answer.text("]");
    }

    private Object valueOf(Object node) throws IllegalAccessException {
        Object value = val.get(node);
        if (value != null) return value;
        throw new Failure("unfit", "the answer has a node whose val is null, where int is expected");
    }

    private void writeList(Object node, Answer answer)
            throws IOException, ReflectiveOperationException {
        Map<Object, Integer> seen = new IdentityHashMap<>();
        for (int count = 0; node != null; node = links[0].get(node), count++) {
            Integer earlier = seen.putIfAbsent(node, count + 1);
            if (earlier != null) {
                throw new Failure("unfit", "the answer has a list with a cycle: node " + count
                        + " leads back to node " + earlier);
            }
            if (count > 0) answer.text(",");
            answer.value(valueOf(node), null);
        }
    }

    /** A node that has several parents is written out for each, as LeetCode does. */
    private void writeTree(Object root, Answer answer)
            throws IOException, ReflectiveOperationException {
        Map<Object, Object> seen = new IdentityHashMap<>();
        List<Object> queue = new ArrayList<>(List.of(root));
        int levelEnd = 1, depth = 1, visits = 0, nulls = 0;
        for (int at = 0; at < queue.size(); at++) {
            if (at == levelEnd) {
                levelEnd = queue.size();
                depth++;
            }
            Object node = queue.get(at);
            if (node == null) {
                nulls++;
                continue;
            }
            seen.put(node, node);
            if (depth > seen.size()) throw new Failure("unfit", "the answer has a tree with a cycle");
            if (++visits - seen.size() > MAX_REPEATS) {
                throw new Failure("unfit",
                        "the answer has a tree with a cycle, or one that shares nodes over 100,000 times");
            }
            for (; nulls > 0; nulls--) answer.text(",null");
            if (at > 0) answer.text(",");
            answer.value(valueOf(node), null);
            for (Field link : links) queue.add(link.get(node));
        }
        if (visits > seen.size()) answer.remark = "the answer has a tree that shares nodes";
    }
}
