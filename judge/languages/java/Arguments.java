package judge_driver;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Map;

/** Reads what wire.py writes, into the types that a method declares. */
final class Arguments {
    private final InputStream stream;
    private final byte[] buffer = new byte[1 << 16];
    private int next, end;

    Arguments(InputStream stream) {
        this.stream = stream;
    }

    /** Drop what is left of an earlier request, as after a constructor has thrown. */
    void forget() {
        next = end;
    }

    boolean bool() throws IOException {
        return bits(1) != 0;
    }

    int count() throws IOException {
        return (int) bits(4);
    }

    String string() throws IOException {
        byte[] bytes = new byte[count()];
        int buffered = Math.min(bytes.length, end - next);
        System.arraycopy(buffer, next, bytes, 0, buffered);
        next += buffered;
        stream.readNBytes(bytes, buffered, bytes.length - buffered);
        String text = new String(bytes, StandardCharsets.UTF_8);
        return text.indexOf('\uFFFD') < 0 ? text : withSurrogates(bytes);
    }

    /** Decode UTF-8 that may have lone surrogates, which Java's decoder replaces with U+FFFD. */
    private static String withSurrogates(byte[] bytes) {
        StringBuilder text = new StringBuilder();
        int start = 0;
        for (int at = 0; at < bytes.length; at++) {
            if (bytes[at] != (byte) 0xED) continue;
            text.append(new String(bytes, start, at - start, StandardCharsets.UTF_8));
            text.append((char) (0xD000 | (bytes[at + 1] & 0x3F) << 6 | bytes[at + 2] & 0x3F));
            start = at + 3;
        }
        return text + new String(bytes, start, bytes.length - start, StandardCharsets.UTF_8);
    }

    String[] strings() throws IOException {
        String[] strings = new String[count()];
        for (int i = 0; i < strings.length; i++) strings[i] = string();
        return strings;
    }

    /** Read an array, a set or a tuple. */
    @SuppressWarnings("unchecked")
    private Object readItems(SpecType wanted, Type type)
            throws IOException, ReflectiveOperationException {
        boolean isTuple = wanted.tag.equals("tuple");
        int size = isTuple ? wanted.parts.length : count();
        if (type == int[].class && wanted.parts[0].tag.equals("int")) {
            int[] numbers = new int[size];
            for (int i = 0; i < size; i++) numbers[i] = (int) bits(4);
            return numbers;
        }
        Class<?> made = wanted.container(SpecType.raw(type));
        if (Map.Entry.class.isAssignableFrom(made)) {
            return made.getConstructors()[0].newInstance(part(wanted, type, 0), part(wanted, type, 1));
        }
        Object items = made.isArray() ? Array.newInstance(made.getComponentType(), size)
                : made == ArrayList.class ? new ArrayList<>(size) : made.getConstructor().newInstance();
        Type declared = SpecType.part(type, 0);
        for (int i = 0; i < size; i++) {
            Object item = read(wanted.parts[isTuple ? i : 0], declared);
            if (made.isArray()) Array.set(items, i, item);
            else ((Collection<Object>) items).add(item);
        }
        return items;
    }

    @SuppressWarnings("unchecked")
    private Object readMap(SpecType wanted, Type type)
            throws IOException, ReflectiveOperationException {
        Object map = wanted.container(SpecType.raw(type)).getConstructor().newInstance();
        for (int left = count(); left > 0; left--) {
            ((Map<Object, Object>) map).put(part(wanted, type, 0), part(wanted, type, 1));
        }
        return map;
    }

    private Object part(SpecType wanted, Type type, int index)
            throws IOException, ReflectiveOperationException {
        return read(wanted.parts[index], SpecType.part(type, index));
    }

    Object read(SpecType wanted, Type type) throws IOException, ReflectiveOperationException {
        if (SpecType.raw(type) == Object.class) type = wanted.natural();
        switch (wanted.tag) {
            case "nullable":
                return bool() ? read(wanted.parts[0], type) : null;
            case "array":
            case "set":
            case "tuple":
                return readItems(wanted, type);
            case "map":
                return readMap(wanted, type);
            case "ListNode":
            case "TreeNode":
                return Nodes.of(SpecType.raw(type)).read(this);
            case "int":
                int number = (int) bits(4);
                return type == Long.class ? (Object) (long) number : (Object) number;
            case "long":
                return bits(8);
            case "double":
                return Double.longBitsToDouble(bits(8));
            case "bool":
                return bool();
            case "char":
                long code = bits(4);
                if (code > Character.MAX_VALUE) throw Failure.cannotHold("a char ends at U+FFFF");
                return (char) code;
            case "string":
                return string();
            default:
                return new BigInteger(string());
        }
    }

    private long bits(int bytes) throws IOException {
        long bits = 0;
        while (bytes-- > 0) {
            if (next == end) {
                next = 0;
                end = stream.read(buffer);
            }
            bits = bits << 8 | buffer[next++] & 0xFF;
        }
        return bits;
    }
}
