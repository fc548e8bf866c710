- name: one_empty_cell
  args:
    board: [[""]]
  expected: Tie at 0 points each

- name: one_stone
  args:
    board: [["w"]]
  expected: White wins with 1 points
  note: The word is "points" even for one.

- name: full_row
  args:
    board: [["b", "w", "b", "w", "b"]]
  expected: Black wins with 3 points
  note: Every stone is on the edge.

- name: full_column
  args:
    board:
      - ["w"]
      - ["b"]
      - ["b"]
      - ["w"]
  expected: Tie at 2 points each

- name: cornered_stone
  args:
    board:
      - ["w", "b"]
      - ["b", ""]
  expected: Black wins with 2 points
  note: Real Go would capture the white stone.

- name: capture_decides
  args:
    board:
      - ["w", "b", "w"]
      - ["b", "w", "b"]
      - ["w", "b", "w"]
  expected: Tie at 4 points each
  note: >-
    Five white stones to four, but the centre is captured: corners do not connect.

- name: empty_corner_is_no_liberty
  args:
    board:
      - ["",  "b", "",  "w"]
      - ["b", "w", "b", "w"]
      - ["",  "b", "",  "w"]
      - ["w", "w", "b", ""]
  expected: Tie at 5 points each

- name: saved_by_an_eye
  args:
    board:
      - ["b", "b", "b", "b", "b"]
      - ["b", "w", "w", "w", "b"]
      - ["b", "w", "",  "w", "b"]
      - ["b", "w", "w", "w", "b"]
      - ["b", "b", "b", "b", "b"]
  expected: Black wins with 16 points

- name: saved_by_a_distant_liberty
  args:
    board:
      - ["",  "b", "b", "b", "b", ""]
      - ["b", "w", "w", "w", "w", "b"]
      - ["b", "w", "b", "b", "w", "b"]
      - ["b", "w", "w", "w", "",  "b"]
      - ["",  "b", "b", "b", "b", ""]
  expected: Black wins with 14 points

- name: capture_within_a_capture
  args:
    board:
      - ["w", "w", "w", "w", "w"]
      - ["w", "b", "b", "b", "w"]
      - ["w", "b", "w", "b", "w"]
      - ["w", "b", "b", "b", "w"]
      - ["w", "w", "w", "w", "w"]
  expected: White wins with 16 points
  note: Captured stones stay, so the black ring and the white centre both score nothing.

- name: captured_majority
  args:
    board:
      - ["",  "b", "b", "b", "b", "b", ""]
      - ["b", "w", "w", "w", "w", "w", "b"]
      - ["b", "w", "w", "w", "w", "w", "b"]
      - ["b", "w", "w", "w", "w", "w", "b"]
      - ["b", "w", "w", "w", "w", "w", "b"]
      - ["b", "w", "w", "w", "w", "w", "b"]
      - ["",  "b", "b", "b", "b", "b", ""]
  expected: Black wins with 20 points
