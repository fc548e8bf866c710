title: Minesweeper Probability
source: Richard Kaye's talk "How Complicated is Minesweeper?" (ASE 2003)
statement: |
  `grid` is a Minesweeper position: `?` is a covered square, `*` a known mine, and a digit an uncovered
  square with that many mines among the up to eight squares around it. `mines` is the total number of
  mines, known ones included, or -1 if any total will do. A *layout* makes each `?` a mine or clear, so
  that every digit and the total are right. The grid has at most 4,000 squares.

  Every layout is equally likely. Return each square's chance of being a mine, to within 1e-9, in an
  array of the grid's shape: 0 for a digit and 1 for a `*`. Return `[]` if there is no layout. Mind that
  the number of layouts can be far too large for a double.

  Deciding whether a position has a layout is NP-complete, so no solution is quick on every grid. The
  cases come from these families, some with the total or one square altered:

  - small positions, of up to 100 squares;
  - blank boards, and positions reached by playing a game;
  - Kaye's wire, which carries one choice from end to end, up to 400 squares long;
  - boards with up to 160 clues scattered at random, such as the expert board (16 x 30, 99 mines).
function:
  name: mineProbabilities
  params:
    grid: string[]
    mines: int
  returns: double[][]
constraints:
  grid:
    length: [1, 400]
    rectangular: true
    items: {length: [1, 400], chars: "?*012345678"}
  mines: {range: [-1, 4000]}
limits: {time: 1s}
libraries:
  reference.py: [minefield, layouts]
  time_limit_exceeded/brute_force.py: [every_layout]
  wrong_answer/local_rules.py: [minefield]
  wrong_answer/unweighted_fronts.py: [minefield, layouts]
