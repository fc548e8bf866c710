- name: one_empty_square
  args:
    board: ["."]
  expected: 100.0

- name: one_bomb
  args:
    board: ["B"]
  expected: 0.0

- name: diagonal_neighbour
  args:
    board:
      - "B."
      - ".."
  expected: 0.0
  note: The far corner touches the bomb, so nothing wins.

- name: one_row
  args:
    board: ["B....B..."]
  expected: 66.66666666666667

- name: one_column
  args:
    board:
      - "."
      - "."
      - "."
      - "."
      - "."
      - "B"
  expected: 80.0

- name: last_corner
  args:
    board:
      - "...."
      - "...."
      - "...B"
  expected: 88.88888888888889
  note: The board does not wrap around.

- name: four_corners
  args:
    board:
      - "B...B"
      - "....."
      - "....."
      - "....."
      - "B...B"
  expected: 69.23076923076923

- name: all_bombs
  args:
    board:
      - "BBB"
      - "BBB"
  expected: 0.0

- name: a_third
  args:
    board: ["BB.."]
  expected: 33.333333333333336
  note: 33.333333 is not close enough.
