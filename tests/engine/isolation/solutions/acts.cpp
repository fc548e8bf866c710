#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

int calls, debt;
char *volatile kept;

int act(std::string what, std::vector<int> &values) {
    printf("%s %d\n", what.c_str(), ++calls);
    int answer = debt;
    for (int value : values) answer += value;
    if (what == "state") debt++;
    if (what == "change") values.clear();
    if (what == "leak" || what == "hog") {
        const int size = what == "leak" ? 20 << 20 : 80 << 20;
        kept = static_cast<char *>(malloc(size));
        memset(kept, 1, size);
    }
    for (volatile long i = 0; what == "loop" && i < 10000000000; i = i + 1) {}
    if (what == "exit") exit(0);
    if (what == "raise") throw 1;
    return answer + (what == "wrong");
}
