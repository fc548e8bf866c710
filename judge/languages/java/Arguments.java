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

    static int depth(String type) {
        int bracket = type.indexOf('[');
        return bracket < 0 ? 0 : (type.length() - bracket) / 2;
    }

    /** Count the departures from the natural types. A signature starts with the answer's type. */
    static int misfit(String[] signature, Type[] params) {
        if (params.length != signature.length - 1) return UNFIT;
        int misfit = 0;
        for (int i = 0; i < params.length; i++) {
            Type param = params[i];
            for (int depth = depth(signature[i + 1]); depth > 0; depth--) {
                if (!raw(param).isArray()) misfit++;
                if ((param = item(param)) == null) return UNFIT;
            }
            misfit += misfit(scalar(signature[i + 1]), raw(param));
        }
        return misfit;
    }

    private static int misfit(String scalar, Class<?> type) {
        switch (scalar) {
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

    private static String scalar(String type) {
        return type.substring(0, type.length() - 2 * depth(type));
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

    String[] strings() throws IOException {
        return (String[]) read("string", 1, String[].class);
    }

    Object[] read(String[] signature, Type[] params) throws IOException {
        Object[] args = new Object[params.length];
        for (int i = 0; i < args.length; i++) {
            args[i] = read(scalar(signature[i + 1]), depth(signature[i + 1]), params[i]);
        }
        return args;
    }

    private Object read(String scalar, int depth, Type type) throws IOException {
        if (depth == 0) return readScalar(scalar, type);
        int size = (int) bits(4);
        Type item = item(type);
        if (item == int.class) {
            int[] numbers = new int[size];
            for (int i = 0; i < size; i++) numbers[i] = (int) bits(4);
            return numbers;
        }
        if (raw(type).isArray()) {
            Object array = Array.newInstance(raw(item), size);
            for (int i = 0; i < size; i++) Array.set(array, i, read(scalar, depth - 1, item));
            return array;
        }
        ArrayList<Object> list = new ArrayList<>(size);
        for (int i = 0; i < size; i++) list.add(read(scalar, depth - 1, item));
        return list;
    }

    private Object readScalar(String scalar, Type type) throws IOException {
        switch (scalar) {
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
            default:
                byte[] bytes = new byte[(int) bits(4)];
                int buffered = Math.min(bytes.length, end - next);
                System.arraycopy(buffer, next, bytes, 0, buffered);
                next += buffered;
                stream.readNBytes(bytes, buffered, bytes.length - buffered);
                String text = new String(bytes, StandardCharsets.UTF_8);
                return scalar.equals("string") ? text : new BigInteger(text);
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
