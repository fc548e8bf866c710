// With arguments it is an interactor whose number is 37, and without it is a solution.
#include <iostream>

int main(int argc, char **) {
    int low = 1, high = 100, guess;
    for (int turn = 0; argc > 1; turn++) {
        if (turn == 7 || !(std::cin >> guess)) return 43;
        std::cout << (guess < 37 ? '>' : guess > 37 ? '<' : '=') << std::endl;
        if (guess == 37) return std::cin >> guess ? 43 : 42;
    }
    for (char reply = 0; reply != '=';) {
        std::cout << (guess = (low + high) / 2) << std::endl;
        if (!(std::cin >> reply)) return 1;
        if (reply == '<') high = guess - 1;
        else low = guess + 1;
    }
}
