- name: mutants
  args:
    grid: ["00"]
    mines: 0
  expected: true
  note: "Found by judge mutate. It catches `(mines or 1)` for `mines` at line 8."
