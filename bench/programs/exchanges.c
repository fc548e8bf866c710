/* Given a file with a count, it is an interactor that sends each number from there down to 0.
   With no arguments, it is the solution, which sends each one back. */
#include <stdio.h>

int main(int argc, char **argv) {
    int number = -1, answer;
    setvbuf(stdout, NULL, _IOLBF, 0);
    if (argc == 1) {
        while (number && scanf("%d", &number) == 1) printf("%d\n", number);
        return number != 0;
    }
    if (fscanf(fopen(argv[1], "r"), "%d", &number) != 1) return 1;
    for (; number >= 0; number--) {
        printf("%d\n", number);
        if (scanf("%d", &answer) != 1 || answer != number) return 43;
    }
    return 42;
}
