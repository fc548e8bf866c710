// Writes the linked lists and trees of an answer, and detects cycles. Part of calling.cpp.

namespace judge_driver {

static const unsigned long MAX_REPEATS = 100000;

static void *resized(void *block, size_t size) {
    if (!(block = realloc(block, size))) fail("memory", "there is no room to write the answer");
    return block;
}

// Numbers nodes in the order in which they are first seen. It is a hash table with open addressing.
struct Numbering {
    struct Slot {
        const void *node;
        unsigned long number;
    };
    Slot *slots = nullptr;
    unsigned long size = 0, capacity = 0;

    ~Numbering() { free(slots); }

    unsigned long of(const void *node) {
        if (2 * size == capacity) grow();
        Slot &slot = find(node);
        if (!slot.node) slot = {node, ++size};
        return slot.number;
    }

    Slot &find(const void *node) {
        unsigned long at = reinterpret_cast<uintptr_t>(node) * 0x9E3779B97F4A7C15ULL >> 32;
        while (slots[at %= capacity].node && slots[at].node != node) at++;
        return slots[at];
    }

    void grow() {
        Slot *const old = slots, *const end = slots + capacity;
        capacity = capacity ? 2 * capacity : 16;
        slots = static_cast<Slot *>(resized(nullptr, capacity * sizeof(Slot)));
        memset(slots, 0, capacity * sizeof(Slot));
        for (Slot *slot = old; slot != end; slot++) {
            if (slot->node) find(slot->node) = *slot;
        }
        free(old);
    }
};

void give_list(const void *node, Link next, void (*give_val)(const void *)) {
    Numbering seen;
    put("[");
    for (unsigned long count = 0; node; node = next(node, 0), count++) {
        if (seen.of(node) <= count) {
            char message[120];
            snprintf(message, sizeof message,
                     "the answer has a list with a cycle: node %lu leads back to node %lu", count,
                     seen.of(node));
            fail("unfit", message);
        }
        if (count) put(",");
        give_val(node);
    }
    put("]");
}

// A node that has several parents is written out for each, as LeetCode does.
void give_tree(const void *root, Link child, void (*give_val)(const void *)) {
    Numbering seen;
    unsigned long capacity = 16, size = 1, level_end = 1, depth = 1, visits = 0, nulls = 0;
    const void **queue = static_cast<const void **>(resized(nullptr, capacity * sizeof root));
    queue[0] = root;
    put("[");
    for (unsigned long at = 0; at < size; at++) {
        if (at == level_end) level_end = size, depth++;
        const void *const node = queue[at];
        nulls += !node;
        if (!node) continue;
        seen.of(node);
        if (depth > seen.size) fail("unfit", "the answer has a tree with a cycle");
        if (++visits - seen.size > MAX_REPEATS) {
            fail("unfit",
                 "the answer has a tree with a cycle, or one that shares nodes over 100,000 times");
        }
        for (; nulls; nulls--) put(",null");
        if (at) put(",");
        give_val(node);
        if (size + 2 > capacity) {
            queue = static_cast<const void **>(resized(queue, (capacity *= 2) * sizeof root));
        }
        for (int side = 0; side < 2; side++) queue[size++] = child(node, side);
    }
    put("]");
    free(queue);
    if (visits > seen.size) strcpy(remark, "the answer has a tree that shares nodes");
}

}  // namespace judge_driver
