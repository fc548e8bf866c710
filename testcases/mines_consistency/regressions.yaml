- name: mutants
  args:
    grid: ["00"]
    mines: 0
  expected: true
  note: "Found by judge mutate. It catches `(mines or 1)` for `mines` at line 8."

- name: mutants_2
  args:
    grid:
      - "*"
      - "?"
      - "1"
    mines: 2
  expected: true
  note: "Found by judge mutate. It catches `(mines + (mines == 2))` for `mines` at line 8."
