// Keeps a list in order of use, and finds a key's place in it through a hash table.

#include <list>
#include <unordered_map>
using namespace std;

class RecentCache {
    struct Entry {
        int key, value;
    };
    const size_t capacity;
    list<Entry> entries;
    unordered_map<int, list<Entry>::iterator> places;

public:
    RecentCache(int capacity) : capacity(capacity) {}

    int get(int key) {
        const auto found = places.find(key);
        if (found == places.end()) return -1;
        entries.splice(entries.begin(), entries, found->second);
        return found->second->value;
    }

    void put(int key, int value) {
        if (places.count(key)) entries.erase(places[key]);
        entries.push_front({key, value});
        places[key] = entries.begin();
        if (entries.size() > capacity) {
            places.erase(entries.back().key);
            entries.pop_back();
        }
    }
};
