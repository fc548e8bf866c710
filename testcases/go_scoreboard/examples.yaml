- name: example_1
  args:
    board:
      - ["w", "w", ""]
      - ["w", "",  ""]
      - ["",  "",  "b"]
  expected: White wins with 3 points
  note: >-
    The source prints "White wins with 4 points", against its own rules: White has three stones.

- name: example_2
  args:
    board:
      - ["b", "b", "b"]
      - ["b", "w", "b"]
      - ["b", "b", "b"]
  expected: Black wins with 8 points
  note: The white stone is captured. Black touches no empty cell either, but the edge saves it.

- name: example_3
  args:
    board:
      - ["w", "w", "",  "b", "b"]
      - ["w", "",  "",  "",  "b"]
      - ["",  "",  "w", "w", ""]
      - ["b", "",  "w", "",  ""]
      - ["b", "b", "",  "",  ""]
  expected: Tie at 6 points each
  note: >-
    The source prints "Black wins with 7 points", against its own rules: each side has six stones,
    and none is captured.
