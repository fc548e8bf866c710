title: Minesweeper Safe Squares
source: Richard Kaye's talk "How Complicated is Minesweeper?" (ASE 2003)
statement: |
  `grid` is a Minesweeper position: `?` is a covered square, `*` a known mine, and a digit an uncovered
  square with that many mines among the up to eight squares around it. `mines` is the total number of
  mines, known ones included, or -1 if any total will do. A *layout* makes each `?` a mine or clear, so
  that every digit and the total are right. The grid has at most 4,000 squares.

  Return the `[row, col]`, from 0, of every `?` that is clear in all layouts, in any order. Return `[]`
  if there is no layout.

  Deciding whether a position has a layout is NP-complete, so no solution is quick on every grid. The
  cases come from these families, some with the total or one square altered:

  - small positions, of up to 100 squares;
  - blank boards, and positions reached by playing a game;
  - Kaye's wire, which carries one choice from end to end, up to 400 squares long;
  - boards with up to 160 clues scattered at random, such as the expert board (16 x 30, 99 mines).
function:
  name: safeSquares
  params:
    grid: string[]
    mines: int
  returns: int[][]
constraints:
  grid:
    length: [1, 400]
    rectangular: true
    items: {length: [1, 400], chars: "?*012345678"}
  mines: {range: [-1, 4000]}
limits: {time: 2s}
compare: {unordered: true}
libraries:
  reference.py: [minefield, layouts]
  reduction.py: [minefield, layouts]
  time_limit_exceeded/brute_force.py: [every_layout]
  wrong_answer/ignores_total.py: [minefield, layouts]
  wrong_answer/local_rules.py: [minefield]
