package judge_driver;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Collection;

/** Writes what reply.py reads. A value is written as what it is, whatever the spec declares. */
final class Answer {
    private final OutputStream stream;
    private final byte[] buffer = new byte[1 << 16];
    private int size;

    Answer(OutputStream stream) {
        this.stream = stream;
    }

    /** Below `depth` levels a container is only named, as it may contain itself. */
    void value(Object value, int depth) throws IOException {
        if (value == null) {
            text("null");
        } else if (value instanceof CharSequence || value instanceof Character) {
            string(value.toString());
        } else if (value instanceof Double || value instanceof Float) {
            text(Double.toString(((Number) value).doubleValue()));
        } else if (value instanceof Integer || value instanceof Long || value instanceof Boolean
                || value instanceof Short || value instanceof Byte || value instanceof BigInteger) {
            text(value.toString());
        } else if (depth > 0 && value instanceof Collection) {
            value(((Collection<?>) value).toArray(), depth);
        } else if (depth > 0 && value.getClass().isArray()) {
            put('[');
            for (int i = 0, length = Array.getLength(value); i < length; i++) {
                if (i > 0) put(',');
                value(value instanceof int[] ? ((int[]) value)[i] : Array.get(value, i), depth - 1);
            }
            put(']');
        } else {
            text("{\"object\":");
            string(value.getClass().getSimpleName());
            put('}');
        }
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
