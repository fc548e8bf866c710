// The C++ half of runtime.c, which includes it: uncaught exceptions, and what call.hpp declares.

#include <cxxabi.h>

#include <exception>
#include <new>
#include <typeinfo>

namespace judge_driver {

void (*entry)();

static const unsigned char *unread;
static double paused_ms;

[[noreturn]] static void fail(const char *failure, const char *message) {
    report(failure, message);
    _exit(1);
}

static void on_terminate() {
    const std::type_info *type = abi::__cxa_current_exception_type();
    if (!type) fail("exception", "called std::terminate");
    const char *demangled = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
    const char *name = demangled ? demangled : type->name();
    char message[MAX_MESSAGE];
    try {
        throw;
    } catch (const std::bad_array_new_length &) {
        fail("exception", name);
    } catch (const std::bad_alloc &) {
        fail("memory", name);
    } catch (const std::exception &error) {
        snprintf(message, sizeof message, "%s: %s", name, error.what());
    } catch (const char *text) {
        snprintf(message, sizeof message, "threw \"%s\"", text);
    } catch (...) {
        snprintf(message, sizeof message, "threw a value of type %s", name);
    }
    fail("exception", message);
}

static void on_exit() { report("exception", "called exit() instead of returning"); }

// This file is linked last, so the solution's globals are ready, and its `main` is never reached.
static struct Start {
    Start() {
        if (!entry) return;
        paused_ms = cpu_ms();
        const size_t size = static_cast<size_t>(lseek(REQUEST, 0, SEEK_END));
        unsigned char *request = static_cast<unsigned char *>(malloc(size + 1));
        if (!request || pread(REQUEST, request, size, 0) != static_cast<ssize_t>(size)) {
            fail("exception", "closed the descriptor that carries its arguments");
        }
        unread = request;
        atexit(on_exit);
        entry();
    }
} start;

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

char take_char() {
    const unsigned long long code = take_bits(4);
    if (code > 0xFF) fail("exception", "C++'s char cannot hold an argument beyond U+00FF");
    return static_cast<char>(code);
}

const char *take_bytes(unsigned long size) {
    unread += size;
    return reinterpret_cast<const char *>(unread - size);
}

void begin_call() { began_ms += cpu_ms() - paused_ms; }

void begin_answer() {
    while (!open_reply("")) sched_yield();  // Another thread has crashed, and is ending it all.
    put("}\n");
}

void finish() {
    send_reply();
    fflush(stdout);
    _exit(0);
}

void give_text(const char *text) { put(text); }

void give_integer(bool is_negative, unsigned long long magnitude) {
    if (is_negative) put_byte('-');
    put_digits(magnitude);
}

void give_double(double number) {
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
