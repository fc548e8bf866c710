/* This is both C and C++. */
#include <arpa/inet.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define IS(word) (!strcmp(how, word))

static int calls;
static char *volatile kept;

static int descend(int depth) {
    volatile int level = 1;
    return depth ? descend(depth - 1) + level : 0;
}

static void *doze(void *unused) {
    sleep(60);
    return unused;
}

static void fill(size_t megabytes) {
    kept = (char *)malloc(megabytes << 20);
    memset(kept, 1, megabytes << 20);
}

static int connects(int port) {
    struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return !connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address);
}

static int spawns(void) {
    int child = fork();
    if (!child) _exit(0);
    return child > 0;
}

static int behave(const char *how, const char *target) {
    pthread_t thread;
    calls++;
    if (IS("print")) puts("debug text");
    if (IS("recurse")) return descend(100000) - 99999;
    if (IS("thread")) return !pthread_create(&thread, NULL, doze, NULL);
    if (IS("churn")) for (int i = 0; i < 500; i++) fill(1), free(kept);
    if (IS("fill")) fill(atoi(target));
    if (IS("stdin")) return getchar() == EOF;
    if (IS("environment")) return !getenv(target);
    if (IS("read")) return !fopen(target, "r");
    if (IS("write")) return !fopen(target, "w");
    if (IS("spawn")) return !spawns();
    if (IS("connect")) return !connects(atoi(target));
    if (IS("wrong")) return 2;
    if (IS("hoard")) for (int i = 0; i < 1000; i++) fill(1);
    if (IS("bottomless")) return descend(100000000);
    if (IS("flood")) for (int i = 0; i < 1000; i++) printf("%100000d\n", i);
    if (IS("throw")) *kept = 1; /* THROWS */
    if (IS("exit")) exit(0);
    if (IS("loop")) for (volatile long i = 0; i < 100000000000; i = i + 1) continue;
    if (IS("sleep")) sleep(60);
    return calls;
}

int main(void) {
    char how[20], target[1000];
    if (scanf("%19s %999s ", how, target) != 2) return 1;
    if (IS("status")) return atoi(target);
    if (IS("echo")) for (int byte; (byte = getchar()) != EOF;) putchar(byte);
    else printf("%d\n", behave(how, target));
    return 0;
}

#ifdef __cplusplus
#include <string>
#include <vector>

std::vector<int> act(const std::string &how, const std::string &target) {
    if (how == "huge") return std::vector<int>(500000, 1000000000);
    return {behave(how.c_str(), target.c_str())};
}
#endif
