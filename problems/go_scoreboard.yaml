title: Go Scoreboard
source: The interview practice problem "Go Scoreboard"
statement: |
  Each cell of `board` is empty (`""`), or holds a white (`"w"`) or a black (`"b"`) stone. Stones of one
  colour that share a side belong to one *group*; corners do not connect.

  A group is *captured* when it touches neither an empty cell nor the edge of the board. (In real Go the
  edge saves nobody.) Captured stones stay where they are, so two groups can capture each other. A player
  scores a point for each of their stones that is not captured.

  Return `"White wins with X points"`, `"Black wins with X points"` or `"Tie at X points each"`. `X` is
  the winner's score, not the margin, and the word is `points` even when `X` is 1.
function:
  name: calculateScore
  params:
    board: string[][]
  returns: string
constraints:
  board:
    length: [1, 20]
    rectangular: true
    items:
      length: [1, 20]
      items: {one_of: ["", "w", "b"]}
limits: {time: 1s}
