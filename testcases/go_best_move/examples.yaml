- name: nothing_to_capture
  args:
    board:
      - ["w", "w", ""]
      - ["w", "",  ""]
      - ["",  "",  "b"]
  expected: [0, 2]
  note: Every move gains one point, so any empty cell is right.

- name: full_board
  args:
    board:
      - ["b", "b", "b"]
      - ["b", "w", "b"]
      - ["b", "b", "b"]
  expected: []

- name: capture_one
  args:
    board:
      - ["",  "w", ""]
      - ["w", "b", "w"]
      - ["",  "",  ""]
  expected: [2, 1]
  note: The move scores a point, and takes one from Black.
