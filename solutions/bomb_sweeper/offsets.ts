// Tries the nine offsets from each square. Off the board, a lookup gives `undefined`.

const STEPS: readonly number[] = [-1, 0, 1];

function winPercentage(board: string[]): number {
  const isBomb = (r: number, c: number): boolean => board[r]?.[c] === "B";
  let wins = 0;
  let bombs = 0;
  board.forEach((row, r) => {
    for (let c = 0; c < row.length; c++) {
      if (isBomb(r, c)) bombs++;
      else if (!STEPS.some((down) => STEPS.some((right) => isBomb(r + down, c + right)))) wins++;
    }
  });
  return (100 * wins) / (wins + bombs);
}
