// Looks for a bomb in the window of up to three rows and three columns around each square.

struct BombSweeper;

impl BombSweeper {
    pub fn win_percentage(board: Vec<String>) -> f64 {
        let around = |index: usize, size: usize| index.saturating_sub(1)..size.min(index + 2);
        let (mut wins, mut bombs) = (0.0, 0.0);
        for (r, row) in board.iter().enumerate() {
            for (c, square) in row.char_indices() {
                let rows = &board[around(r, board.len())];
                if square == 'B' {
                    bombs += 1.0;
                } else if !rows.iter().any(|line| line[around(c, line.len())].contains('B')) {
                    wins += 1.0;
                }
            }
        }
        100.0 * wins / (wins + bombs)
    }
}
