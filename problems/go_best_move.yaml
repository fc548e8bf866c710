title: Go Best Move
source: The follow-up to the interview practice problem "Go Scoreboard"
statement: |
  Each cell of `board` is empty (`""`), or holds a white (`"w"`) or a black (`"b"`) stone. Stones of one
  colour that share a side belong to one *group*. A group that touches neither an empty cell nor the edge
  of the board is *captured*. A player scores a point for each of their stones that is not captured.

  White puts one stone on an empty cell. No stone is removed, and a move that leaves White's own group
  captured is allowed. Return the `[row, col]`, from 0, of a move that makes White's score minus Black's
  as large as possible, or `[]` if the board is full. Any best move is accepted.

  It can be done in time proportional to the number of cells.
function:
  name: findBestMove
  params:
    board: string[][]
  returns: int[]
constraints:
  board:
    length: [1, 20]
    rectangular: true
    items:
      length: [1, 20]
      items: {one_of: ["", "w", "b"]}
