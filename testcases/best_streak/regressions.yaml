- name: mutants
  input: |
    2
    0 -4
  expected: |
    0
  note: "Found by judge mutate. It catches `(first or 1)` for `first` at line 5, `(max(best, ending_today) or 1)` for `max(best, ending_today)` at line 8, `(best or 1)` for `best` at line 8, 1 more slip."

- name: mutants_2
  input: |
    22
    0 5 5 3 5 2 3 0 5 3 4 2 2 1 5 5 1 1 5 5 2 0
  expected: |
    64
  note: "Found by judge mutate. It catches `(first or 1)` for `first` at line 5, `(ending_today or 1)` for `ending_today` at line 7, `(profit or 1)` for `profit` at line 7."

- name: mutants_3
  input: |
    2
    1 2
  expected: |
    3
  note: "Found by judge mutate. It catches `(rest * 2 if len(rest) == 1 else rest)` for `rest` at line 6."
