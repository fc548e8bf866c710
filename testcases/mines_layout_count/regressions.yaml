- name: mutants
  args:
    grid:
      - "?"
      - "?"
    mines: 0
  expected: 1
  note: "Found by judge mutate. It catches `(mines or 1)` for `mines` at line 8."
