/* Linked into every C and C++ program, and compiled as either. It times the solution, says where
 * it crashed, and carries a call's arguments and answer. It is a separate file so that its headers'
 * names cannot clash with a solution's, and so that it is compiled only once. It never calls
 * `read`, `write`, `raise` or `pause`, which a solution's globals of those names would replace. */

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/uio.h>
#include <unistd.h>
#include <unwind.h>

enum { REQUEST = 3, ANSWER = 4, READY = 5, PROCEED = 6, MAX_FRAMES = 48, MAX_MESSAGE = 1000 };

static double began_ms, ended_ms;
static char unsent[1 << 16];
static size_t unsent_size;
static int has_replied;

static double cpu_ms(void) {
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    return (used.ru_utime.tv_sec + used.ru_stime.tv_sec) * 1e3 +
           (used.ru_utime.tv_usec + used.ru_stime.tv_usec) / 1e3;
}

static void send_reply(void) {
    /* Empty the buffer first, or a signal handler would send the same lines again. */
    const size_t whole = unsent_size;
    unsent_size = 0;
    for (size_t sent = 0; sent < whole;) {
        struct iovec rest = {unsent + sent, whole - sent};
        ssize_t size = writev(ANSWER, &rest, 1);
        if (size <= 0) break;
        sent += (size_t)size;
    }
}

static void put_byte(char byte) {
    if (unsent_size == sizeof unsent) send_reply();
    unsent[unsent_size++] = byte;
}

static void put(const char *text) {
    while (*text) put_byte(*text++);
}

static void put_digits(unsigned long long number) {
    if (number > 9) put_digits(number / 10);
    put_byte((char)('0' + number % 10));
}

static void put_escape(unsigned char byte) {
    put("\\u00");
    put_byte("0123456789abcdef"[byte >> 4]);
    put_byte("0123456789abcdef"[byte & 15]);
}

static void put_escaped(const char *text, size_t size) {
    for (const char *end = text + size; text < end; text++) {
        if (*text == '"' || *text == '\\') put_byte('\\');
        if ((unsigned char)*text < ' ') put_escape((unsigned char)*text);
        else put_byte(*text);
    }
}

/* Few programs check that `fopen` worked, so the reply mentions the first call that failed. */
static char remark[300];

#ifdef __linux__
static FILE *noted(FILE *file, const char *name, const char *mode) {
    const int error = errno;
    if (file || *remark || !name) return file;
    const char *action = *mode == 'r' ? "open" : "create";
    snprintf(remark, sizeof remark, "could not %s %.200s: %s", action, name, strerror(error));
    errno = error;
    return file;
}

/* The linker's `--wrap` sends the calls of the solution, and of a static libstdc++, here. */
#ifdef __cplusplus
extern "C" {
#endif
FILE *__real_fopen(const char *, const char *);
FILE *__real_freopen(const char *, const char *, FILE *);
FILE *__real_tmpfile(void);
__attribute__((used)) FILE *__wrap_fopen(const char *name, const char *mode) {
    return noted(__real_fopen(name, mode), name, mode);
}
__attribute__((used)) FILE *__wrap_fopen64(const char *name, const char *mode) {
    return __wrap_fopen(name, mode);
}
__attribute__((used)) FILE *__wrap_freopen(const char *name, const char *mode, FILE *stream) {
    return noted(__real_freopen(name, mode, stream), name, mode);
}
__attribute__((used)) FILE *__wrap_tmpfile(void) {
    return noted(__real_tmpfile(), "a temporary file", "w");
}

/* AddressSanitizer finds leaks by tracing the process, which confinement refuses. */
#ifdef JUDGE_SANITIZED
/* `abort_on_error` sends a sanitizer's error to `on_signal`, which reports its frames. */
const char *__asan_default_options(void) {
    return "detect_leaks=0:abort_on_error=1:symbolize=0:print_legend=0:quarantine_size_mb=32";
}
const char *__ubsan_default_options(void) { return "abort_on_error=1:symbolize=0"; }
#else
__attribute__((weak)) const char *__asan_default_options(void) { return "detect_leaks=0"; }
#endif
#ifdef __cplusplus
}
#endif
#endif

/* Start the reply's summary. Return 0 if another thread has already done so. */
static int open_summary(const char *message) {
    if (__atomic_exchange_n(&has_replied, 1, __ATOMIC_SEQ_CST)) return 0;
    if (!*remark && errno == EPERM) strcpy(remark, "a call failed: Operation not permitted");
    double spent_ms = (ended_ms ? ended_ms : cpu_ms()) - began_ms;
    put("\f{\"time_ms\":");
    put_digits(spent_ms > 0 ? (unsigned long long)(spent_ms * 1e3) : 0);
    put("e-3,\"message\":\"");
    put_escaped(message, strnlen(message, MAX_MESSAGE));
    if (*message && *remark) put("; ");
    put_escaped(remark, strlen(remark));
    put_byte('"');
    return 1;
}

static uintptr_t frames[MAX_FRAMES];
static int frame_count;

static _Unwind_Reason_Code note_frame(struct _Unwind_Context *context, void *unused) {
    (void)unused;
    int was_interrupted = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &was_interrupted);
    /* A return address is that of the instruction after the call, perhaps on the next line. */
    if (address) frames[frame_count++] = address - !was_interrupted;
    return frame_count < MAX_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void note_frames(void) {
    frame_count = 0;
    _Unwind_Backtrace(note_frame, NULL);
}

/* Write the frames, each with an address as its function name. The judge looks those up. */
static void put_frames(void) {
    put(",\"frames\":[");
    while (frame_count) {
        put("[\"\",0,\"");
        put_digits(frames[--frame_count]);
        put(frame_count ? "\"]," : "\"]");
    }
    put("]");
}

/* End the reply with the current stack frames, and with `failure` unless that is NULL. */
static void report(const char *failure, const char *message) {
    if (!open_summary(message)) return;
    if (failure) {
        put(",\"failure\":\"");
        put(failure);
        put_byte('"');
    }
    note_frames();
    put_frames();
    put("}");
    send_reply();
    fflush(stdout);
}

static void on_signal(int number) {
    if (number == SIGSEGV && errno == ENOMEM) report("memory", "an allocation returned NULL");
    else report(NULL, "");
    pthread_kill(pthread_self(), number);
}

__attribute__((destructor)) static void end(void) {
    if (!open_summary("")) return;
    put("}");
    send_reply();
}

__attribute__((weak)) int main(void) {
    report("missing", "there is no function main");
    return 1;
}

#ifdef __cplusplus
#include "calling.cpp"
#endif

__attribute__((constructor(101))) static void begin(void) {
    static char spare_stack[1 << 16];
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXCPU};
    static stack_t stack;
    static struct sigaction action;
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, NULL);
    action.sa_handler = on_signal;
    action.sa_flags = (int)(SA_ONSTACK | SA_RESETHAND | SA_NODEFER);
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++) sigaction(fatal[i], &action, NULL);
#ifdef __cplusplus
    std::set_terminate(judge_driver::on_terminate);
    judge_driver::is_shared = lseek(READY, 0, SEEK_CUR) < 0 && errno == ESPIPE;
#endif
    errno = 0;
    began_ms = cpu_ms();
}
