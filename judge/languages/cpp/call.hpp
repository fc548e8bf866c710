// Reads a call's arguments and writes its answer. It follows the solution in one translation unit,
// so it is C++11, includes next to nothing, and leaves the real work to calling.cpp.

#include <new>
// Code from before 2011 gets the library of its day, in which `next` and `hash` are free names.
#if __cplusplus < 201103L && __has_include(<tr1/type_traits>)
#include <tr1/type_traits>
namespace judge_driver { namespace traits = std::tr1; }
#else
#include <type_traits>
namespace judge_driver { namespace traits = std; }
#endif

#include "driver.hpp"

namespace judge_driver {

// Rank orders overloads: of those that fit, the one with the highest rank is chosen.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
template <bool Holds, class T> struct Enabled {};
template <class T> struct Enabled<true, T> { using Type = T; };
template <bool Holds, class T = void> using If = typename Enabled<Holds, T>::Type;
template <class T> struct Bare { using Type = typename traits::remove_cv<T>::type; };
template <class T> struct Bare<T &> : Bare<T> {};
template <class T> struct Bare<T &&> : Bare<T> {};
template <class T> using Plain = typename Bare<T>::Type;
template <class T> T &some();

template <class Item, class T> void give_items(const T &items) {
    const char *separator = "";
    give_text("[");
    for (const typename T::value_type &item : items) {
        give_text(separator);
        Item::give(item);
        separator = ",";
    }
    give_text("]");
}

// Writes a value by its C++ type. The judge reports any mismatch with the spec's type.
template <bool IsBigint> struct Written {
    template <class T> static void give(const T &value) { give(value, Rank<4>()); }
    template <class T> static If<traits::is_same<T, bool>::value> give(T value, Rank<4>) {
        give_text(value ? "true" : "false");
    }
    template <class T> static If<traits::is_same<T, char>::value> give(T value, Rank<4>) {
        give_char(value);
    }
    template <class T> static If<traits::is_floating_point<T>::value> give(T value, Rank<4>) {
        give_double(static_cast<long double>(value));
    }
    template <class T> static If<traits::is_integral<T>::value> give(T value, Rank<3>) {
        const unsigned long long bits = static_cast<unsigned long long>(value);
        const bool fits = value < 0 ? value == static_cast<long long>(bits) : value == bits;
        if (fits) give_integer(value < 0, value < 0 ? -bits : bits);
        else give_text("{\"object\":\"an integer of more than 64 bits\"}");
    }
    static void give(const char *text, Rank<2>) {
        if (text) give_string(text, __builtin_strlen(text), IsBigint);
        else give_text("null");
    }
    template <class T> static auto give(const T &text, Rank<2>) -> decltype(void(text.substr(0))) {
        give_string(text.data(), text.size(), IsBigint);
    }
    template <class T> static auto give(const T &items, Rank<1>) -> decltype(void(items.begin())) {
        judge_driver::give_items<Written>(items);
    }
};
using Untyped = Written<false>;

// The spec's types. `fill` reads into any C++ type of the same kind, such as `long` or `long long`.
// Containers are constructed over the empty ones and never destroyed, which compiles faster.
template <class Taken, Taken (*Take)()> struct Number : Untyped {
    template <class T> static If<traits::is_arithmetic<T>::value> fill(T &value) {
        const Taken taken = Take();
        value = static_cast<T>(taken);
        if (traits::is_same<T, Taken>::value) return;
        if (traits::is_floating_point<T>::value) allow_rounding(taken, value);
        else require_held(taken, value);
    }
};
inline int take_int() { return static_cast<int>(take_bits(4)); }
inline long long take_long() { return static_cast<long long>(take_bits(8)); }
inline bool take_bool() { return take_bits(1) != 0; }
using Int = Number<int, take_int>;
using Long = Number<long long, take_long>;
using Double = Number<double, take_double>;
using Bool = Number<bool, take_bool>;
struct Char : Untyped {
    template <class T> static If<traits::is_arithmetic<T>::value> fill(T &value) {
        const int code = take_int();
        value = static_cast<T>(code);
        // A `char` holds U+0080 to U+00FF as negative numbers.
        if (sizeof(T) == 1) require_held(code, static_cast<unsigned char>(value));
        else require_held(code, value);
    }
};

template <bool IsBigint> struct Text : Written<IsBigint> {
    template <class T> static auto fill(T &value) -> decltype(void(value.substr(0))) {
        const unsigned long size = take_bits(4);
        ::new (static_cast<void *>(&value)) T(take_bytes(size), size);
    }
};
using String = Text<false>;
using Bigint = Text<true>;

template <class Item> struct Array {
    template <class T>
    static auto fill(T &value) -> decltype(Item::fill(some<typename T::value_type>())) {
        ::new (static_cast<void *>(&value)) T(take_bits(4));
        for (auto &&slot : value) fill_slot<typename T::value_type>(slot, 0);
    }
    template <class T> static void fill_slot(T &slot, int) { Item::fill(slot); }
    // An element of `vector<bool>` is a proxy, not a `bool`, so it is assigned to.
    template <class T, class Slot> static void fill_slot(Slot &slot, long) {
        T item;
        Item::fill(item);
        slot = item;
    }

    template <class T> static void give(const T &value) { give(value, Rank<2>()); }
    template <class T> static auto give(const T &text, Rank<2>) -> decltype(void(text.substr(0))) {
        Untyped::give(text);
    }
    template <class T> static auto give(const T &items, Rank<1>) -> decltype(void(items.begin())) {
        judge_driver::give_items<Item>(items);
    }
    template <class T> static void give(const T &value, Rank<0>) { Untyped::give(value); }
};

// A list of types. `declared` gives a function's parameter types, without const and references.
template <class... T> struct Types {};
template <class R, class... T> Types<Plain<T>...> declared(R (*)(T...));
template <class R, class C, class... T> Types<Plain<T>...> declared(R (C::*)(T...));
template <class R, class C, class... T> Types<Plain<T>...> declared(R (C::*)(T...) const);

// Calls `Target::call` with rvalues, to save copying the arguments, or else with lvalues.
template <class Target, class... Held>
auto invoke(Rank<1>, Held &...held) -> decltype(Target::call(static_cast<Held &&>(held)...)) {
    return Target::call(static_cast<Held &&>(held)...);
}
template <class Target, class... Held>
auto invoke(Rank<0>, Held &...held) -> decltype(Target::call(held...)) {
    return Target::call(held...);
}

template <class Target, class... Held> void run(Types<>, Types<>, Held &...held) {
    Target::answer(held...);
}

template <class Target, class Kind, class... Kinds, class Next, class... Rest, class... Held>
void run(Types<Kind, Kinds...>, Types<Next, Rest...>, Held &...held) {
    Next &next = *new Next();
    Kind::fill(next);
    judge_driver::run<Target>(Types<Kinds...>(), Types<Rest...>(), held..., next);
}

// Arguments get the function's own parameter types, if it has no overloads and the count is right.
template <class Target, class... Kinds, class... Declared>
auto choose(Types<Kinds...>, Types<Declared...> types)
    -> If<sizeof...(Kinds) == sizeof...(Declared), Types<Declared...>>;
template <class Target>
auto held_types(Rank<1>) -> decltype(judge_driver::choose<Target>(
    typename Target::Kinds(), Target::template parameters<typename Target::Class>()));
template <class Target> typename Target::Natural held_types(Rank<0>);

template <class Target> void run() {
    using Held = decltype(held_types<Target>(Rank<1>()));
    judge_driver::run<Target>(typename Target::Kinds(), Held());
}

static void flush_streams() {
#if defined(_GLIBCXX_IOSTREAM) || defined(_LIBCPP_IOSTREAM)
    std::cout.flush();
#endif
}

}  // namespace judge_driver
