/* Makes the program below a validator of the legacy Kattis package format. It changes the
   arguments before the program starts, and the exit status after it ends. It needs glibc. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef __cplusplus
extern int on_exit(void (*)(int, void *), void *);
#endif

enum { KATTIS_FAIL = 1, KATTIS_ACCEPT = 42, KATTIS_REJECT = 43, KATTIS_PATH = 4200 };
static const char *kattis_feedback;
static double kattis_worth;
static int kattis_needs_all;

static char *kattis_path(char *path, const char *name) {
    snprintf(path, KATTIS_PATH, "%s/%s", kattis_feedback, name);
    return path;
}

/* Reads and removes a file of the feedback folder. Returns -1 if there is none. */
static double kattis_take_number(const char *name) {
    char path[KATTIS_PATH];
    double number = -1;
    FILE *file = fopen(kattis_path(path, name), "r");
    if (!file) return -1;
    if (fscanf(file, "%lf", &number) != 1 || number < 0) _Exit(KATTIS_FAIL);
    fclose(file);
    remove(path);
    return number;
}

/* Returns the format's exit status for testlib's, and sets the points that were given. */
static int kattis_testlib_ruling(int status, double *points) {
    char path[KATTIS_PATH], line[KATTIS_PATH];
    int partial = -1;
    double given = -1;
    FILE *messages = fopen(kattis_path(path, "judgemessage.txt"), "r");
    while (messages && fgets(line, sizeof line, messages)) {
        sscanf(line, "partially correct (%d)", &partial);
        sscanf(line, "points %lf", &given);
    }
    remove(kattis_path(path, "output"));
    if (partial >= 0 && (status == partial % 256 || status == (partial + 50) % 256)) {
        *points = partial;
        return partial ? KATTIS_ACCEPT : KATTIS_REJECT;
    }
    if (status == 7 && given >= 0) {
        *points = given;
        return KATTIS_ACCEPT;
    }
    /* testlib exits with 5 if it is built with EJUDGE, and with 0xAA to 0xAC with CONTESTER. */
    switch (status) {
    case 0: case 0xAC: return KATTIS_ACCEPT;
    case 1: case 2: case 4: case 5: case 8: case 0xAA: case 0xAB: return KATTIS_REJECT;
    default: return KATTIS_FAIL;
    }
}

static void kattis_finish(int status, void *unused) {
    char path[KATTIS_PATH];
    double points, multiplier, full_score = KATTIS_FULL_SCORE;
    (void)unused;
    fflush(NULL);
    if (KATTIS_IS_VALIDATOR) _Exit(status ? KATTIS_REJECT : KATTIS_ACCEPT);
    points = kattis_take_number("score.txt");
    multiplier = kattis_take_number("score_multiplier.txt");
    if (KATTIS_IS_TESTLIB) status = kattis_testlib_ruling(status % 256, &points);
    if (points < 0) {
        points = multiplier < 0 ? kattis_worth : kattis_worth * multiplier;
    } else if (full_score > 0) {
        points = points < full_score ? kattis_worth * points / full_score : kattis_worth;
    }
    if (kattis_needs_all) points = points < kattis_worth - 1e-6 ? 0 : kattis_worth;
    if (KATTIS_GIVES_SCORES && status == KATTIS_ACCEPT) {
        FILE *file = fopen(kattis_path(path, "score.txt"), "w");
        if (!file) _Exit(KATTIS_FAIL);
        fprintf(file, "%.17g\n", kattis_worth > 0 ? points : 0.0);
        if (fclose(file)) _Exit(KATTIS_FAIL);
    }
    _Exit(status);
}

/* Turns INPUT ANSWER FEEDBACK into testlib's INPUT OUTPUT ANSWER. */
static void kattis_call_testlib(int argc, char **argv) {
    static char output[KATTIS_PATH], messages[KATTIS_PATH], buffer[1 << 16];
    size_t size;
    FILE *copy = fopen(kattis_path(output, "output"), "wb");
    if (!copy) _Exit(KATTIS_FAIL);
    while (!KATTIS_IS_INTERACTOR && (size = fread(buffer, 1, sizeof buffer, stdin)))
        if (fwrite(buffer, 1, size, copy) != size) _Exit(KATTIS_FAIL);
    if (fclose(copy) || !freopen(kattis_path(messages, "judgemessage.txt"), "w", stderr))
        _Exit(KATTIS_FAIL);
    argv[3] = argv[2];
    argv[2] = output;
    /* An argument cannot be removed from here, but testlib takes "" for no report file. */
    if (KATTIS_GIVES_SCORES) argv[argc - 1][0] = 0;
}

/* This runs before the program's own constructors, so `kattis_finish` runs after its destructors. */
__attribute__((constructor(101))) static void kattis_start(int argc, char **argv) {
    on_exit(kattis_finish, NULL);
    if (KATTIS_IS_VALIDATOR) return;
    if (argc < 4 + KATTIS_GIVES_SCORES) _Exit(KATTIS_FAIL);
    signal(SIGPIPE, SIG_IGN);
    kattis_feedback = argv[3];
    if (KATTIS_GIVES_SCORES) {
        /* The last argument is `worth=N`, or `all=N` if a partial score counts as 0. */
        kattis_needs_all = sscanf(argv[argc - 1], "all=%lf", &kattis_worth) == 1;
        sscanf(argv[argc - 1], "worth=%lf", &kattis_worth);
    }
    if (KATTIS_IS_TESTLIB) kattis_call_testlib(argc, argv);
}
