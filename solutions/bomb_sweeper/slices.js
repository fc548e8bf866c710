// Cuts the three-by-three window around each square out of the rows.

class BombSweeper {
  winPercentage(board) {
    const around = (line, index) => line.slice(Math.max(index - 1, 0), index + 2);
    let wins = 0;
    let bombs = 0;
    board.forEach((row, r) => {
      for (let c = 0; c < row.length; c++) {
        if (row[c] === "B") bombs++;
        else if (!around(board, r).some((line) => around(line, c).includes("B"))) wins++;
      }
    });
    return (100 * wins) / (wins + bombs);
  }
}
