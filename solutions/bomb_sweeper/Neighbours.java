/** Counts the bombs around every square. */
public class BombSweeper {
    public double winPercentage(String[] board) {
        int wins = 0, bombs = 0;
        for (int r = 0; r < board.length; r++) {
            for (int c = 0; c < board[r].length(); c++) {
                if (board[r].charAt(c) == 'B') bombs++;
                else if (bombsAround(board, r, c) == 0) wins++;
            }
        }
        return 100.0 * wins / (wins + bombs);
    }

    private static int bombsAround(String[] board, int row, int column) {
        int count = 0;
        for (int r = Math.max(row - 1, 0); r <= Math.min(row + 1, board.length - 1); r++) {
            int last = Math.min(column + 1, board[r].length() - 1);
            for (int c = Math.max(column - 1, 0); c <= last; c++) {
                if (board[r].charAt(c) == 'B') count++;
            }
        }
        return count;
    }
}
