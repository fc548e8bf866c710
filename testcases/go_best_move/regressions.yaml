- name: mutants
  args:
    board:
      - [""]
      - ["b"]
  expected: [0, 0]
  note: "Found by judge mutate. It catches `(groups * 2 if len(groups) == 1 else groups)` for `groups` at line 19, `(groups * 2 if len(groups) == 1 else groups)` for `groups` at line 49, `(groups * 2 if len(groups) == 1 else groups)` for `groups` at line 53."

- name: mutants_2
  args:
    board:
      - ["b", "b", "b"]
      - ["b", "", "b"]
      - ["b", "b", ""]
      - ["", "", ""]
  expected: [2, 2]
  note: "Found by judge mutate. It catches `all` for `any` at line 54, `(captured or 1)` for `captured` at line 56."

- name: mutants_3
  args:
    board:
      - ["w", "b", "w", "w"]
      - ["b", "w", "b", ""]
      - ["b", "b", "w", ""]
      - ["", "", "w", "w"]
      - ["", "", "b", ""]
  expected: [1, 3]
  note: "Found by judge mutate. It catches `(c or 1)` for `c` at line 24."

- name: mutants_4
  args:
    board:
      - ["b", "w", "w", "w", "b"]
      - ["b", "w", "", "w", "b"]
      - ["w", "w", "", "w", ""]
      - ["", "", "w", "b", "w"]
      - ["w", "w", "", "w", ""]
      - ["", "", "w", "b", "w"]
      - ["", "", "", "", ""]
  expected: [6, 3]
  note: "Found by judge mutate. It catches `(r + (r == 6))` for `r` at line 18, `(r + (r == 6))` for `r` at line 24, `(r - (r == 5))` for `r` at line 24, 1 more slip."

- name: mutants_5
  args:
    board:
      - ["w", "", "", "w"]
      - ["w", "", "", "w"]
      - ["b", "", "w", ""]
      - ["b", "w", "b", "w"]
      - ["w", "b", "", "w"]
      - ["", "", "", "b"]
  expected: [4, 2]
  note: "Found by judge mutate. It catches `(c - (c == 3))` for `c` at line 24, `(c or 1)` for `c` at line 24, `(c + (c == 2))` for `c` at line 24."

- name: mutants_6
  args:
    board:
      - ["b", "b", "b", "b", "b"]
      - ["b", "w", "w", "w", "b"]
      - ["b", "w", "", "w", "b"]
      - ["b", "b", "b", "b", "b"]
      - ["b", "w", "w", "w", "b"]
      - ["b", "w", "", "w", "b"]
      - ["b", "w", "w", "w", "b"]
      - ["b", "b", "b", "b", ""]
  expected: [7, 4]
  note: "Found by judge mutate. It catches `(r - (r == 5))` for `r` at line 24, `(r + (r == 6))` for `r` at line 24."

- name: mutants_7
  args:
    board:
      - ["b", "b", "b", "b", "b", "w", ""]
      - ["b", "w", "w", "w", "", "b", "w"]
      - ["b", "b", "b", "b", "b", "w", "w"]
      - ["", "w", "w", "w", "w", "w", ""]
      - ["w", "b", "b", "b", "b", "b", "w"]
      - ["w", "b", "b", "", "b", "b", "w"]
      - ["w", "b", "b", "b", "b", "b", "w"]
      - ["", "w", "w", "w", "w", "w", ""]
  expected: [5, 3]
  note: "Found by judge mutate. It catches `(r + (r == 6))` for `r` at line 24."

- name: mutants_8
  args:
    board:
      - ["", "", "", "w", ""]
      - ["", "", "", "b", "w"]
      - ["w", "b", "", "w", "w"]
      - ["w", "w", "b", "b", "w"]
      - ["", "w", "w", "w", ""]
      - ["b", "", "", "w", ""]
  expected: [2, 2]
  note: "Found by judge mutate. It catches `(black + black[-1:])` for `black` at line 52."
