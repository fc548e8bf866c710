- name: mutants
  args:
    board:
      - ["b"]
      - ["w"]
      - [""]
      - [""]
      - [""]
  expected: "Tie at 1 points each"
  note: "Found by judge mutate. It catches `(score[\"b\"] - (score[\"b\"] == 1))` for `score[\"b\"]` at line 16, `(black - (black == 1))` for `black` at line 34."

- name: mutants_2
  args:
    board: [["w", "b", "w", "b", "w"]]
  expected: "White wins with 3 points"
  note: "Found by judge mutate. It catches `(white - (white == 3))` for `white` at line 34."
