/* With arguments it is an interactor whose number is 37, and without it is a solution. */
#include <stdio.h>

int main(int argc, char **argv) {
    int low = 1, high = 100, guess;
    char reply;
    for (int turn = 0; argc > 1; turn++) {
        if (turn == 7 || scanf("%d", &guess) != 1) return 43;
        printf("%c\n", guess < 37 ? '>' : guess > 37 ? '<' : '=');
        fflush(stdout);
        if (guess == 37) return scanf("%d", &guess) == EOF ? 42 : 43;
    }
    do {
        printf("%d\n", guess = (low + high) / 2);
        fflush(stdout);
        if (scanf(" %c", &reply) != 1) return 1;
        if (reply == '<') high = guess - 1;
        else low = guess + 1;
    } while (reply != '=');
    return 0;
}
