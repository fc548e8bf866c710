// The spec's types T?, map, set and tuple. Like call.hpp, each fills any C++ type of its kind.

// The C++98 library has `get` and `tuple_size`, for a pair, only in TR1.
#if __cplusplus < 201103L && __has_include(<tr1/type_traits>)
#include <tr1/utility>
#else
#include <tuple>
#endif

namespace judge_driver {

template <class Item> struct Nullable {
    template <class T>
    static auto fill(T &value) -> decltype(value.reset(), Item::fill(*value)) {
        if (!take_bool()) return;
        value.emplace();
        Item::fill(*value);
    }
    template <class T> static void give(const T &value) { give(value, Rank<1>()); }
    template <class T>
    static auto give(const T &value, Rank<1>) -> decltype(void(value.has_value())) {
        if (value.has_value()) Item::give(*value);
        else give_text("null");
    }
    template <class T> static void give(const T &value, Rank<0>) { Item::give(value); }
};

template <class Key, class Item> struct Map {
    template <class T>
    static auto fill(T &entries) -> decltype(Key::fill(some<typename T::key_type>()),
                                             Item::fill(some<typename T::mapped_type>())) {
        for (unsigned long size = 1, last = take_bits(4); size <= last; size++) {
            typename T::key_type key;
            Key::fill(key);
            typename T::mapped_type &item = entries[key];
            require_size(size, entries.size());
            Item::fill(item);
        }
    }
    template <class T> static void give(const T &value) { give(value, Rank<1>()); }
    template <class T, class = typename T::mapped_type> static void give(const T &entries, Rank<1>) {
        const char *opening = "[";
        give_text("{\"dict\":[");
        for (const auto &entry : entries) {
            give_text(opening);
            Key::give(entry.first);
            give_text(",");
            Item::give(entry.second);
            give_text("]");
            opening = ",[";
        }
        give_text("]}");
    }
    template <class T> static void give(const T &value, Rank<0>) { Untyped::give(value); }
};

template <class Item> struct Set {
    template <class T> static auto fill(T &members) -> decltype(Item::fill(some<typename T::key_type>())) {
        for (unsigned long size = 1, last = take_bits(4); size <= last; size++) {
            typename T::key_type member;
            Item::fill(member);
            members.insert(member);
            require_size(size, members.size());
        }
    }
    template <class T> static void give(const T &value) { give(value, Rank<1>()); }
    template <class T, class = typename T::key_type> static void give(const T &members, Rank<1>) {
        give_text("{\"set\":");
        Array<Item>::give(members);
        give_text("}");
    }
    template <class T> static void give(const T &value, Rank<0>) { Untyped::give(value); }
};

template <class... Parts> struct Tuple {
    template <class T> using Fitting = If<traits::tuple_size<T>::value == sizeof...(Parts)>;

    template <class T> static Fitting<T> fill(T &parts) { fill_from<0>(parts, Types<Parts...>()); }
    template <int At, class T> static void fill_from(T &, Types<>) {}
    template <int At, class T, class Part, class... Rest>
    static void fill_from(T &parts, Types<Part, Rest...>) {
        Part::fill(traits::get<At>(parts));
        fill_from<At + 1>(parts, Types<Rest...>());
    }

    template <class T> static void give(const T &value) { give(value, Rank<1>()); }
    template <class T> static Fitting<T> give(const T &parts, Rank<1>) {
        give_from<0>(parts, Types<Parts...>());
    }
    template <class T> static void give(const T &value, Rank<0>) { Untyped::give(value); }
    template <int At, class T> static void give_from(const T &, Types<>) { give_text("]"); }
    template <int At, class T, class Part, class... Rest>
    static void give_from(const T &parts, Types<Part, Rest...>) {
        give_text(At ? "," : "[");
        Part::give(traits::get<At>(parts));
        give_from<At + 1>(parts, Types<Rest...>());
    }
};

}  // namespace judge_driver
