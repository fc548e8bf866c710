// Calls a constructor. A constructor has no address, so its parameter types cannot be deduced.

namespace judge_driver {

// An argument that is read only when the constructor says which type it wants.
template <class Kind> struct Deferred {
    const unsigned char *start;

    template <class T, class = decltype(Kind::fill(some<Plain<T>>()))> operator T &() const {
        const unsigned char *const resume = unread;
        Plain<T> &value = *new Plain<T>();
        unread = start;
        Kind::fill(value);
        unread = resume;
        return value;
    }
};

template <class Kind, class Natural> struct Skipped {
    static void fill(Deferred<Kind> &argument) {
        Natural value = Natural();
        argument.start = unread;
        Kind::fill(value);
    }
};

template <class Target, class Kinds, class... Natural>
auto construct(Kinds kinds, Types<Natural...> types, Rank<1>)
    -> decltype(judge_driver::invoke<Target>(Rank<1>(), some<Natural>()...)) {
    judge_driver::run<Target>(kinds, types);
}
template <class Target, class... Kinds, class... Natural>
void construct(Types<Kinds...>, Types<Natural...>, Rank<0>) {
    judge_driver::run<Target>(Types<Skipped<Kinds, Natural>...>(), Types<Deferred<Kinds>...>());
}

template <class Target> void construct() {
    judge_driver::construct<Target>(typename Target::Kinds(), typename Target::Natural(), Rank<1>());
}

}  // namespace judge_driver
