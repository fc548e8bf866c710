package judge_driver.predefined;

import java.util.AbstractMap;
import java.util.Objects;

/** Replaces `javafx.util.Pair`, which LeetCode provides and a JDK does not. */
public class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
    private static final long serialVersionUID = 1;

    public Pair(K key, V value) {
        super(key, value);
    }

    /** Overridden because Map.Entry's hash is equal for (a, b) and (b, a), and 0 for (a, a). */
    @Override
    public int hashCode() {
        return 1_000_003 * Objects.hashCode(getKey()) + Objects.hashCode(getValue());
    }
}
