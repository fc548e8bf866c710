import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** Stamps each key with the time of its last use, and searches for the oldest stamp. */
class RecentCache {
    private final Map<Integer, Integer> values = new HashMap<>(), stamps = new HashMap<>();
    private final int capacity;
    private int now;

    RecentCache(int capacity) {
        this.capacity = capacity;
    }

    int get(int key) {
        stamps.replace(key, ++now);
        return values.getOrDefault(key, -1);
    }

    void put(int key, int value) {
        values.put(key, value);
        stamps.put(key, ++now);
        if (values.size() > capacity) {
            Integer stalest = Collections.min(stamps.entrySet(), Map.Entry.comparingByValue()).getKey();
            values.remove(stalest);
            stamps.remove(stalest);
        }
    }
}
