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
