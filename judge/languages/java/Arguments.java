package judge_driver;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;

/** Reads what wire.py writes, into the types that a method declares. */
final class Arguments {
    static final int UNFIT = 1 << 20;

    private final InputStream stream;
    private final byte[] buffer = new byte[1 << 16];
    private int next, end;

    Arguments(InputStream stream) {
        this.stream = stream;
    }

    /** Count the departures from the natural types. A signature starts with the answer's type. */
    static int misfit(SpecType[] signature, Type[] params) {
        if (params.length != signature.length - 1) return UNFIT;
        int misfit = 0;
        for (int i = 0; i < params.length; i++) misfit += misfit(signature[i + 1], params[i]);
        return misfit;
    }

    private static int misfit(SpecType wanted, Type declared) {
        Class<?> type = raw(declared);
        switch (wanted.tag) {
            case "array":
                if (item(declared) == null) return UNFIT;
                return misfit(wanted.parts[0], item(declared)) + (type.isArray() ? 0 : 1);
            case "int":
                if (type == long.class || type == Long.class) return 2;
                return rank(type, int.class, Integer.class);
            case "long":
                return rank(type, long.class, Long.class);
            case "double":
                return rank(type, double.class, Double.class);
            case "bool":
                return rank(type, boolean.class, Boolean.class);
            case "char":
                return rank(type, char.class, Character.class);
            case "string":
                return rank(type, String.class, CharSequence.class);
            default:
                return rank(type, BigInteger.class, Number.class);
        }
    }

    private static int rank(Class<?> type, Class<?> natural, Class<?> other) {
        return type == natural ? 0 : type == other ? 1 : UNFIT;
    }

    private static Class<?> raw(Type type) {
        if (type instanceof Class) return (Class<?>) type;
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (!(type instanceof GenericArrayType)) return Object.class;
        return Array.newInstance(raw(item(type)), 0).getClass();
    }

    /** Return the type of an array's or a list's items, or null for any other type. */
    private static Type item(Type type) {
        if (type instanceof Class) return ((Class<?>) type).getComponentType();
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        }
        if (!(type instanceof ParameterizedType)) return null;
        if (!raw(type).isAssignableFrom(ArrayList.class)) return null;
        return ((ParameterizedType) type).getActualTypeArguments()[0];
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
        return new String(bytes, StandardCharsets.UTF_8);
    }

    String[] strings() throws IOException {
        return (String[]) readArray(new SpecType("string"), String[].class);
    }

    Object[] read(SpecType[] signature, Type[] params) throws IOException {
        Object[] args = new Object[params.length];
        for (int i = 0; i < args.length; i++) args[i] = read(signature[i + 1], params[i]);
        return args;
    }

    private Object readArray(SpecType wanted, Type type) throws IOException {
        int size = count();
        Type item = item(type);
        if (item == int.class) {
            int[] numbers = new int[size];
            for (int i = 0; i < size; i++) numbers[i] = (int) bits(4);
            return numbers;
        }
        if (raw(type).isArray()) {
            Object array = Array.newInstance(raw(item), size);
            for (int i = 0; i < size; i++) Array.set(array, i, read(wanted, item));
            return array;
        }
        ArrayList<Object> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) list.add(read(wanted, item));
        return list;
    }

    private Object read(SpecType wanted, Type type) throws IOException {
        switch (wanted.tag) {
            case "array":
                return readArray(wanted.parts[0], type);
            case "int":
                int number = (int) bits(4);
                return type == Long.class ? (Object) (long) number : (Object) number;
            case "long":
                return bits(8);
            case "double":
                return Double.longBitsToDouble(bits(8));
            case "bool":
                return bits(1) != 0;
            case "char":
                long code = bits(4);
                if (code > Character.MAX_VALUE) {
                    throw new IOException("Java's char cannot hold an argument beyond U+FFFF");
                }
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
