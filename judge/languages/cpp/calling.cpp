// The C++ half of runtime.c, which includes it: exceptions, and what driver.hpp declares.

#include <cxxabi.h>

#include <exception>
#include <new>
#include <typeinfo>

#include "driver.hpp"
#include "walking.cpp"

namespace judge_driver {

const Entry *entry;
void *instance;
const unsigned char *unread;

static const unsigned long WATCHED_CALLS = 4096, DETAILED_EXCEPTIONS = 200;
static double paused_ms;
static bool is_last_call, is_shared;

void fail(const char *failure, const char *message) {
    report(failure, message);
    _exit(1);
}

// Describe the exception that is being handled. End the process instead if it is `bad_alloc`.
static void describe(char (&message)[MAX_MESSAGE]) {
    const std::type_info *type = abi::__cxa_current_exception_type();
    if (!type) fail("exception", "called std::terminate");
    char *const demangled = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    const char *name = demangled ? demangled : type->name();
    try {
        throw;
    } catch (const std::bad_array_new_length &) {
        snprintf(message, sizeof message, "%s", name);
    } catch (const std::bad_alloc &) {
        fail("memory", name);
    } catch (const std::exception &error) {
        snprintf(message, sizeof message, "%s: %s", name, error.what());
    } catch (const char *text) {
        snprintf(message, sizeof message, "threw \"%s\"", text);
    } catch (...) {
        snprintf(message, sizeof message, "threw a value of type %s", name);
    }
    free(demangled);
}

static void on_terminate() {
    char message[MAX_MESSAGE];
    describe(message);
    fail("exception", message);
}

static void on_exit() { report("exception", "called exit() instead of returning"); }

// Write a class's name, and those of its bases. The Itanium C++ ABI fixes these two layouts.
static void give_classes(const std::type_info *type) {
    struct OneBase {
        const void *head[2];
        const std::type_info *base;
    };
    struct Bases {
        const void *head[2];
        unsigned flags, count;
        struct {
            const std::type_info *type;
            long offset;
        } first;
    };
    char *const demangled = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    give_string(demangled ? demangled : "", demangled ? strlen(demangled) : 0, false);
    free(demangled);
    const char *const layout = typeid(*type).name();
    if (strstr(layout, "__si_class_type_info")) {
        put(",");
        give_classes(reinterpret_cast<const OneBase *>(type)->base);
    } else if (strstr(layout, "__vmi_class_type_info")) {
        const Bases *const bases = reinterpret_cast<const Bases *>(type);
        for (unsigned i = 0; i < bases->count; i++) {
            put(",");
            give_classes((&bases->first)[i].type);
        }
    }
}

// Write the current exception. Without `in_detail`, only its classes, to stay in the output limit.
static void give_exception(bool in_detail) {
    char message[MAX_MESSAGE];
    describe(message);
    put("{\"raised\":[");
    give_classes(abi::__cxa_current_exception_type());
    put("]");
    if (in_detail) {
        put(",\"message\":");
        give_string(message, strlen(message), false);
        put_frames();
    }
    put("}");
}

// By the time that an exception is caught, the frames that it came from are gone. But the search for
// a handler first asks each frame's personality routine, so `watched` has one that notes them.
extern "C" __attribute__((used, visibility("hidden"))) _Unwind_Reason_Code
judge_driver_note_throw(int, int actions) {
    if (actions == 1) note_frames();  // _UA_SEARCH_PHASE
    return _URC_CONTINUE_UNWIND;
}

__attribute__((noinline)) static void watched(Step call) {
#if defined(__ELF__) && defined(__LP64__) && defined(__GCC_HAVE_DWARF2_CFI_ASM)
    __asm__ volatile(".cfi_personality 0x1b, judge_driver_note_throw");
#endif
    call();
}

// Read a request, make its calls, and write a line for each.
static void answer_request() {
    const size_t size = static_cast<size_t>(lseek(REQUEST, 0, SEEK_END));
    unsigned char *request = static_cast<unsigned char *>(malloc(size + 1));
    if (!request || pread(REQUEST, request, size, 0) != static_cast<ssize_t>(size)) {
        fail("exception", "closed the descriptor that carries its arguments");
    }
    unread = request;
    const unsigned long count = take_bits(4);
    is_last_call = false;
    for (unsigned long number = 0, exceptions = 0; !is_last_call; number++) {
        is_last_call = number + 1 == count;
        try {
            watched(entry->calls[take_bits(4)]);
        } catch (...) {
            is_last_call |= entry->has_constructor && !number;
            end_call();
            give_exception(exceptions++ < DETAILED_EXCEPTIONS);
        }
        put("\n");
        if (!is_last_call && number < WATCHED_CALLS) send_reply();
    }
    free(request);
}

// Signal that the reply is complete, and return whether another request has come.
static bool await_request() {
    char byte = 0;
    const struct iovec one = {&byte, 1};
    if (writev(READY, &one, 1) != 1 || readv(PROCEED, &one, 1) != 1 || byte != '+') return false;
    has_replied = errno = *remark = 0;
    began_ms = cpu_ms();
    ended_ms = 0;
    return true;
}

// This file is linked last, so the solution's globals are ready, and its `main` is never reached.
static struct Start {
    Start() {
        if (!entry) return;
        atexit(on_exit);
        do {
            entry->make();
            paused_ms = cpu_ms();
            answer_request();
            entry->flush();
            fflush(stdout);
            while (!open_summary("")) sched_yield();  // Another thread has crashed, and will exit.
            put("}");
            send_reply();
        } while (is_shared && await_request());
        _exit(0);
    }
} start;

// `calloc` maps a large block straight from the kernel, so it costs nothing until it is used.
void *zeroed(unsigned long size, unsigned long alignment) {
    char *const block = static_cast<char *>(calloc(size + alignment, 1));
    if (!block) fail("memory", "there is no room for the object");
    return block + -reinterpret_cast<uintptr_t>(block) % alignment;
}

unsigned long long take_bits(int bytes) {
    unsigned long long bits = 0;
    while (bytes--) bits = bits << 8 | *unread++;
    return bits;
}

double take_double() {
    const unsigned long long bits = take_bits(8);
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// End the case if a number changed on its way into the type that the solution declares for it.
void require_held(long double given, long double held) {
    if (given == held || (__builtin_isnan(given) && __builtin_isnan(held))) return;
    char message[160];
    snprintf(message, sizeof message,
             "a parameter's type cannot hold its argument: %.19Lg would become %.19Lg", given, held);
    fail("unfit", message);
}

// A floating-point parameter rounds, as in any call, but must not overflow. The answer shows whether
// that mattered, so the rounding is only a remark.
void allow_rounding(long double given, long double held) {
    if (!__builtin_isfinite(held)) return require_held(given, held);
    if (given == held || *remark) return;
    snprintf(remark, sizeof remark, "a parameter's type rounded %.19Lg to %.19Lg", given, held);
}

// End the case if a set or a map, by an ordering of its own, took two different keys for one.
void require_size(unsigned long given, unsigned long held) {
    if (given != held) fail("unfit", "a parameter's type cannot hold its argument: it merges keys");
}

const char *take_bytes(unsigned long size) {
    unread += size;
    return reinterpret_cast<const char *>(unread - size);
}

void begin_call() {
    if (paused_ms) began_ms += cpu_ms() - paused_ms;
    paused_ms = 0;
}

void end_call() {
    if (is_last_call) ended_ms = cpu_ms();
}

long stdout_offset() {
    entry->flush();
    fflush(stdout);
    return lseek(STDOUT_FILENO, 0, SEEK_CUR);
}

void give_printed(long start) {
    char text[50];
    snprintf(text, sizeof text, "[%ld,%ld]", start, stdout_offset());
    put(text);
}

void give_text(const char *text) { put(text); }

void give_integer(bool is_negative, unsigned long long magnitude) {
    if (is_negative) put_byte('-');
    put_digits(magnitude);
}

void give_double(long double wide) {
    const double number = static_cast<double>(wide);
    if (__builtin_isinf(number) && !__builtin_isinf(wide)) {
        return put("{\"object\":\"a number beyond any double\"}");
    }
    char text[32];
    snprintf(text, sizeof text, "%.17g", number);
    if (strstr(text, "nan")) return put("NaN");
    if (strstr(text, "inf")) return put(*text == '-' ? "-Infinity" : "Infinity");
    put(text);
    if (!strpbrk(text, ".e")) put(".0");
}

void give_char(char letter) {
    put_byte('"');
    put_escape(static_cast<unsigned char>(letter));
    put_byte('"');
}

void give_string(const char *text, unsigned long size, bool is_bigint) {
    const unsigned long sign = size && *text == '-';
    bool is_number = is_bigint && size > sign && (text[sign] != '0' || size == 1);
    for (unsigned long i = sign; is_number && i < size; i++) {
        is_number = '0' <= text[i] && text[i] <= '9';
    }
    if (!is_number) put_byte('"');
    put_escaped(text, size);
    if (!is_number) put_byte('"');
}

}  // namespace judge_driver
