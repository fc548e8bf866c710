- name: one_empty_cell
  args:
    board: [[""]]
  expected: [0, 0]

- name: one_stone
  args:
    board: [["b"]]
  expected: []

- name: one_row
  args:
    board: [["w", "b", "", "b", "w"]]
  expected: [0, 2]

- name: edge_saves_black
  args:
    board:
      - ["b", "",  "",  "",  ""]
      - ["w", "w", "",  "w", ""]
      - ["",  "",  "w", "b", "w"]
      - ["",  "",  "",  "",  ""]
  expected: [3, 3]
  note: The corner stone cannot be captured, but the other one can.

- name: larger_capture
  args:
    board:
      - ["",  "w", "",  "",  "w", "w", ""]
      - ["w", "b", "w", "w", "b", "b", "w"]
      - ["",  "",  "",  "",  "w", "",  ""]
  expected: [2, 5]

- name: two_groups_at_once
  args:
    board:
      - ["",  "",  "w", "",  "w", "",  ""]
      - ["",  "w", "b", "",  "b", "w", ""]
      - ["",  "",  "w", "",  "w", "",  ""]
  expected: [1, 3]

- name: group_touches_twice
  args:
    board:
      - ["",  "w", "w", "",  "",  "w", "w", "w", ""]
      - ["w", "b", "b", "w", "w", "b", "b", "b", "w"]
      - ["w", "b", "",  "",  "w", "b", "w", "w", ""]
      - ["",  "w", "",  "",  "",  "",  "",  "",  ""]
  expected: [3, 5]
  note: The left group touches [2, 2] on two sides, but has only three stones.

- name: own_eye
  args:
    board:
      - ["b", "b", "b", "b", "b"]
      - ["b", "w", "w", "w", "b"]
      - ["b", "w", "",  "w", "b"]
      - ["b", "w", "w", "w", "b"]
      - ["b", "b", "b", "b", ""]
  expected: [4, 4]
  note: Filling the eye would lose eight white stones.

- name: only_a_bad_move
  args:
    board:
      - ["b", "b", "b", "b", "b"]
      - ["b", "w", "w", "w", "b"]
      - ["b", "w", "",  "w", "b"]
      - ["b", "w", "w", "w", "b"]
      - ["b", "b", "b", "b", "b"]
  expected: [2, 2]
  note: White must move, even at a loss.

- name: capture_costs_more
  args:
    board:
      - ["b", "b", "b", "b", "b", "w", ""]
      - ["b", "w", "w", "w", "",  "b", "w"]
      - ["b", "b", "b", "b", "b", "w", "w"]
  expected: [0, 6]
  note: Taking one black stone would lose three white ones.

- name: sacrifice_pays
  args:
    board:
      - ["",  "w", "w", "w", "w", "w", ""]
      - ["w", "b", "b", "b", "b", "b", "w"]
      - ["w", "b", "b", "",  "b", "b", "w"]
      - ["w", "b", "b", "b", "b", "b", "w"]
      - ["",  "w", "w", "w", "w", "w", ""]
  expected: [2, 3]
  note: The new stone is captured too, and takes 14 black ones with it.

- name: two_liberties
  args:
    board:
      - ["",  "w", "w", ""]
      - ["w", "b", "b", ""]
      - ["w", "",  "w", ""]
      - ["",  "",  "",  ""]
  expected: [0, 0]
  note: No single move captures, so all moves are equal.
