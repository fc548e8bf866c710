package judge_driver;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes the reply that reply.py reads. A value is written by its actual type, not the spec's. */
final class Answer {
    private final OutputStream stream;
    private final byte[] buffer = new byte[1 << 16];
    private int size;
    /** A remark for the judge to show if the case fails. */
    volatile String remark = "";

    Answer(OutputStream stream) {
        this.stream = stream;
    }

    /** Write a value. A container deeper than `type` is only named, as it may contain itself. */
    void value(Object value, SpecType type) throws IOException, ReflectiveOperationException {
        if (type != null && type.tag.equals("nullable")) {
            value(value instanceof Optional ? ((Optional<?>) value).orElse(null) : value, type.parts[0]);
        } else if (value == null) {
            text("null");
        } else if (type != null && type.isLinked()) {
            Class<?> node = Nodes.classOf(value, type.tag);
            if (node == null) value(value, null);
            else Nodes.of(node).write(value, this);
        } else if (value instanceof CharSequence || value instanceof Character) {
            string(value.toString());
        } else if (value instanceof Double || value instanceof Float) {
            text(Double.toString(((Number) value).doubleValue()));
        } else if (value instanceof Integer || value instanceof Long || value instanceof Boolean
                || value instanceof Short || value instanceof Byte || value instanceof BigInteger) {
            text(value.toString());
        } else if (type == null || !container(value, type)) {
            text("{\"object\":");
            string(value.getClass().getSimpleName());
            put('}');
        }
    }

    /** Write an array, collection, pair or map. Return false if the value is none of those. */
    private boolean container(Object value, SpecType type)
            throws IOException, ReflectiveOperationException {
        if (value.getClass().isArray()) {
            items(value, type);
        } else if (value instanceof Collection) {
            boolean isSet = value instanceof Set && type.tag.equals("set");
            if (isSet) text("{\"set\":");
            items(((Collection<?>) value).toArray(), type);
            if (isSet) put('}');
        } else if (value instanceof Map.Entry) {
            Map.Entry<?, ?> pair = (Map.Entry<?, ?>) value;
            items(new Object[] {pair.getKey(), pair.getValue()}, type);
        } else if (value instanceof Map && type.tag.equals("map")) {
            text("{\"dict\":");
            items(((Map<?, ?>) value).entrySet().toArray(), new SpecType("array", type));
            put('}');
        } else {
            return false;
        }
        return true;
    }

    private void items(Object array, SpecType type) throws IOException, ReflectiveOperationException {
        int last = type.parts.length - 1;
        put('[');
        for (int i = 0, length = Array.getLength(array); i < length; i++) {
            if (i > 0) put(',');
            if (array instanceof int[]) text(Integer.toString(((int[]) array)[i]));
            else value(Array.get(array, i), last < 0 ? null : type.parts[Math.min(i, last)]);
        }
        put(']');
    }

    void string(String text) throws IOException {
        put('"');
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter == '"' || letter == '\\') put('\\');
            if (' ' <= letter && letter <= '~') put(letter);
            else text("\\u" + Integer.toHexString(0x10000 | letter).substring(1));
        }
        put('"');
    }

    void text(String ascii) throws IOException {
        for (int i = 0; i < ascii.length(); i++) put(ascii.charAt(i));
    }

    void flush() throws IOException {
        stream.write(buffer, 0, size);
        size = 0;
    }

    private void put(char letter) throws IOException {
        if (size == buffer.length) flush();
        buffer[size++] = (byte) letter;
    }
}
