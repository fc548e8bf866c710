package judge_driver;

import java.io.IOException;

/** A type of the spec, as wire.py describes it: a tag and its parts. */
final class SpecType {
    final String tag;
    final SpecType[] parts;

    SpecType(String tag, SpecType... parts) {
        this.tag = tag;
        this.parts = parts;
    }

    static SpecType[] readAll(Arguments plan) throws IOException {
        SpecType[] types = new SpecType[plan.count()];
        for (int i = 0; i < types.length; i++) types[i] = new SpecType(plan.string(), readAll(plan));
        return types;
    }

    /** How many levels of containers a value of this type has. */
    int height() {
        int height = 0;
        for (SpecType part : parts) height = Math.max(height, 1 + part.height());
        return height;
    }
}
