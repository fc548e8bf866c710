title: BombSweeper
source: TopCoder SRM 156, "BombSweeper", by LunaticFringe
statement: |
  A `board` has bombs (`B`) and empty squares (`.`), all face down. You turn over squares at random
  until the game ends:

  - a bomb loses;
  - an empty square wins if none of the up to eight squares around it is a bomb;
  - any other square decides nothing, and you pick again.

  Return your chance of winning as a percentage: `100 * winning squares / (winning squares + bombs)`.
function:
  class: BombSweeper
  name: winPercentage
  params:
    board: string[]
  returns: double
constraints:
  board:
    length: [1, 50]
    rectangular: true
    items: {length: [1, 50], chars: ".B"}
