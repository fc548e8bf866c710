/* Accepts if its fourth argument is "lenient", and otherwise says why not. Both C and C++. */
#include <stdio.h>
#include <string.h>

int main(int count, char **arguments) {
    char path[5000];
    if (count > 4 && !strcmp(arguments[4], "lenient")) return 42;
    snprintf(path, sizeof path, "%sjudgemessage.txt", arguments[3]);
    fputs("too strict", fopen(path, "w"));
    return 43;
}
