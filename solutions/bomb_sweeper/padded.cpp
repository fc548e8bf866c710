// Marks the squares around each bomb, on a board with a margin so that no edge needs a test.

#include <string>
#include <vector>
using namespace std;

class BombSweeper {
public:
    double winPercentage(const vector<string> &board) {
        const int rows = board.size(), columns = board[0].size();
        bool is_near_bomb[52][52] = {};
        int bombs = 0, wins = 0;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < columns; c++) {
                if (board[r][c] != 'B') continue;
                bombs++;
                for (int i = 0; i < 9; i++) is_near_bomb[r + i / 3][c + i % 3] = true;
            }
        }
        for (int r = 1; r <= rows; r++) {
            for (int c = 1; c <= columns; c++) wins += !is_near_bomb[r][c];
        }
        return 100.0 * wins / (wins + bombs);
    }
};
