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

- name: mutants_4
  input: |
    2
    2 0
  expected: |
    2
  note: "Found by judge mutate. It catches `(first + (first == 2))` for `first` at line 5, `(max(ending_today, 0) + (max(ending_today, 0) == 2))` for `max(ending_today, 0)` at line 7, `(ending_today + (ending_today == 2))` for `ending_today` at line 7, 4 more slips."

- name: mutants_5
  input: |
    12
    3 3 1 3 -2 -5 4 2 -5 -4 2 5
  expected: |
    10
  note: "Found by judge mutate. It catches `(first - (first == 3))` for `first` at line 5, `(max(ending_today, 0) - (max(ending_today, 0) == 3))` for `max(ending_today, 0)` at line 7, `(max(ending_today, 0) + (max(ending_today, 0) == 6))` for `max(ending_today, 0)` at line 7, 2 more slips."

- name: mutants_6
  input: |
    14
    -2 3 -2 -5 -3 4 -3 0 -1 1 0 3 -4 2
  expected: |
    4
  note: "Found by judge mutate. It catches `(max(best, ending_today) + (max(best, ending_today) == 4))` for `max(best, ending_today)` at line 8, `(best + (best == 4))` for `best` at line 8, `(ending_today + (ending_today == 4))` for `ending_today` at line 8, 1 more slip."

- name: mutants_7
  input: |
    6
    5 -1 1 0 -2 -5
  expected: |
    5
  note: "Found by judge mutate. It catches `(first - (first == 5))` for `first` at line 5, `(max(best, ending_today) - (max(best, ending_today) == 5))` for `max(best, ending_today)` at line 8, `(best - (best == 5))` for `best` at line 8, 1 more slip."

- name: mutants_8
  input: |
    2
    1 5
  expected: |
    6
  note: "Found by judge mutate. It catches `(max(best, ending_today) + (max(best, ending_today) == 6))` for `max(best, ending_today)` at line 8, `(ending_today + (ending_today == 6))` for `ending_today` at line 8, `(best + (best == 6))` for `best` at line 9."

- name: mutants_9
  input: |
    4
    -2 -5 0 -5
  expected: |
    0
  note: "Found by judge mutate. It catches `(ending_today or 1)` for `ending_today` at line 8."

- name: mutants_10
  input: |
    3
    3 -2 -4
  expected: |
    3
  note: "Found by judge mutate. It catches `(first - (first == 3))` for `first` at line 5, `(best - (best == 3))` for `best` at line 8."

- name: mutants_11
  input: |
    3
    0 0 5
  expected: |
    5
  note: "Found by judge mutate. It catches `(max(best, ending_today) - (max(best, ending_today) == 5))` for `max(best, ending_today)` at line 8, `(ending_today - (ending_today == 5))` for `ending_today` at line 8, `(best - (best == 5))` for `best` at line 9."

- name: mutants_12
  input: |
    1
    4
  expected: |
    4
  note: "Found by judge mutate. It catches `(first + (first == 4))` for `first` at line 5, `(best + (best == 4))` for `best` at line 9."

- name: mutants_13
  input: |
    1
    1
  expected: |
    1
  note: "Found by judge mutate. It catches `(best - (best == 1))` for `best` at line 9."
