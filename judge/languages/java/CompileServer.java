package judge_compiler;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * Runs javac for one request after another, as javac.py describes them. Each gets a compiler of its
 * own, whose sources and classes are only ever in memory. Anything unforeseen ends the process.
 */
final class CompileServer {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    /** Finds the classes that a solution may use: only the JDK's and the driver's. */
    private static final JavaFileManager LIBRARIES = JAVAC.getStandardFileManager(null, null, null);

    public static void main(String[] unused) throws IOException {
        DataInputStream requests = new DataInputStream(new BufferedInputStream(System.in));
        DataOutputStream answers = new DataOutputStream(System.out);
        while (true) {
            write(answers, compile(new DataInputStream(new ByteArrayInputStream(read(requests)))));
            answers.flush();
        }
    }

    private static byte[] compile(DataInputStream request) throws IOException {
        List<String> flags = List.of(text(request).split(" "));
        List<SourceFile> sources = new ArrayList<>();
        while (request.available() > 0) sources.add(new SourceFile(text(request), text(request)));
        StringWriter printed = new StringWriter();
        Classes classes = new Classes();
        boolean succeeded = JAVAC.getTask(printed, classes, null, flags, null, sources).call();
        // When javac crashes it prints a stack trace and returns, but its state may be corrupt.
        if (printed.toString().contains("\tat ")) System.exit(1);

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream answer = new DataOutputStream(bytes);
        write(answer, succeeded ? "ok" : "failed");
        write(answer, printed.toString());
        for (Map.Entry<String, ByteArrayOutputStream> made : classes.made.entrySet()) {
            write(answer, made.getKey());
            write(answer, made.getValue().toByteArray());
        }
        return bytes.toByteArray();
    }

    private static byte[] read(DataInputStream from) throws IOException {
        byte[] part = new byte[from.readInt()];
        from.readFully(part);
        return part;
    }

    private static String text(DataInputStream from) throws IOException {
        return new String(read(from), StandardCharsets.UTF_8);
    }

    private static void write(DataOutputStream to, byte[] part) throws IOException {
        to.writeInt(part.length);
        to.write(part);
    }

    private static void write(DataOutputStream to, String text) throws IOException {
        write(to, text.getBytes(StandardCharsets.UTF_8));
    }

    private static final class SourceFile extends SimpleJavaFileObject {
        private final String path, text;

        SourceFile(String path, String text) {
            super(URI.create("memory:/" + path), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public CharSequence getCharContent(boolean ignoresErrors) {
            return text;
        }
    }

    private static final class Classes extends ForwardingJavaFileManager<JavaFileManager> {
        final Map<String, ByteArrayOutputStream> made = new LinkedHashMap<>();

        Classes() {
            super(LIBRARIES);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
            return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    made.put(name, new ByteArrayOutputStream());
                    return made.get(name);
                }
            };
        }
    }
}
