title: Minesweeper
statement: |
  Win a game of Minesweeper. This problem is interactive, so flush the output after each line.

  First read a line with the numbers of rows (1 to 16), columns (1 to 30) and mines. Then repeat:

  1. Read the position, a line for each row. `?` is a covered square, and a digit is an open square
     with that many mines among the up to eight squares around it. But if only mines are still
     covered, there is instead the line `won`, and you must exit.
  2. Write a line with the row and the column, from 0, of a covered square to open. To open several
     in one turn, put more pairs on that line.

  One square is open at the start, and a 0 opens the squares around it. Opening a mine loses the game.
  No game needs a guess: in every position, the digits and the number of mines show that some covered
  square is clear.
interactor: mines_play/interactor.py
limits: {time: 2s}
libraries:
  reference.py: [minefield, layouts]
  wrong_answer/guesses.py: [minefield]
