
// Appended to the solution, to make a program of it.
#include <cstdio>

int main() {
    std::vector<std::string> board;
    for (char row[64]; std::scanf("%63s", row) == 1;) board.push_back(row);
    std::printf("%.12f\n", BombSweeper().winPercentage(board));
}
