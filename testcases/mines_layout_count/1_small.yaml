- name: one_square_any_total
  args:
    grid: ["?"]
    mines: -1
  expected: 2

- name: one_square_no_mines
  args:
    grid: ["?"]
    mines: 0
  expected: 1

- name: one_square_one_mine
  args:
    grid: ["?"]
    mines: 1
  expected: 1

- name: one_known_mine
  args:
    grid: ["*"]
    mines: 1
  expected: 1

- name: nothing_covered
  args:
    grid:
      - "*10"
      - "110"
    mines: 1
  expected: 1
  note: Nothing is left to decide, which is one layout.

- name: lonely_clue
  args:
    grid: ["1"]
    mines: -1
  expected: 0
  note: The clue has no neighbours.

- name: eight
  args:
    grid:
      - "???"
      - "?8?"
      - "???"
    mines: 8
  expected: 1

- name: overfull_clue
  args:
    grid:
      - "*1*"
      - "???"
    mines: -1
  expected: 0
  note: The 1 already has two mines.

- name: fifty_fifty
  args:
    grid:
      - "??"
      - "11"
      - "00"
    mines: 1
  expected: 2

- name: one_two_one
  args:
    grid:
      - "?????"
      - "11211"
    mines: -1
  expected: 1
  note: No single clue decides anything, but together they decide everything.

- name: clues_in_conflict
  args:
    grid:
      - "???"
      - "131"
    mines: -1
  expected: 0
  note: The 3 needs every square, which is too many for the 1s.

- name: hidden_conflict
  args:
    grid:
      - "??"
      - "12"
      - "??"
    mines: -1
  expected: 0
  note: Both clues see the same four squares. Each could be met alone.

- name: total_too_small
  args:
    grid: ["?1??1?"]
    mines: 1
  expected: 0
  note: >-
    Inconsistent only through the total: the clues need two mines.

- name: total_too_large
  args:
    grid: ["?1??1?"]
    mines: 3
  expected: 0
  note: >-
    Inconsistent only through the total: the clues allow two mines.

- name: total_below_known_mines
  args:
    grid: ["**?"]
    mines: 1
  expected: 0
  note: Inconsistent only through the total.

- name: total_above_squares
  args:
    grid:
      - "??"
      - "??"
    mines: 5
  expected: 0
  note: Inconsistent only through the total.

- name: total_in_a_gap
  args:
    grid:
      - "?12?"
      - "????"
      - "?1?2"
    mines: 3
  expected: 0
  note: >-
    Inconsistent only through the total: the clues allow two mines or four.

- name: total_beside_the_gap
  args:
    grid:
      - "?12?"
      - "????"
      - "?1?2"
    mines: 4
  expected: 1

- name: total_clears_the_rest
  args:
    grid:
      - "1???"
      - "????"
      - "????"
    mines: 1
  expected: 3
  note: The only mine is beside the clue, so all the other squares are safe.

- name: total_fills_the_rest
  args:
    grid:
      - "1??"
      - "???"
      - "???"
    mines: 6
  expected: 3
  note: Every square away from the clue is a mine.

- name: total_picks_the_layout
  args:
    grid: ["?1?1?"]
    mines: 1
  expected: 1
  note: The clues must share their mine.

- name: weighted_front
  args:
    grid: ["?1?1?????"]
    mines: 2
  expected: 5
  note: >-
    One shared mine leaves four places for the other, so it is four times as likely as a mine on
    each side.

- name: two_fronts_share_the_total
  args:
    grid: ["?1?1???1?1?"]
    mines: 3
  expected: 3
  note: What one front uses, the other cannot.

- name: known_mines_count
  args:
    grid:
      - "*2??"
      - "?3??"
      - "??*?"
    mines: 4
  expected: 9
  note: The total includes the two known mines.
