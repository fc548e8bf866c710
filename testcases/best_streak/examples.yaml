- name: dip_in_the_middle
  input: |
    6
    -2 5 -1 4 -9 6
  expected: |
    8
  note: Days two to four.

- name: one_day
  input: |
    1
    7
  expected: |
    7

- name: only_losses
  input: |
    3
    -4 -2 -3
  expected: |
    -2
  note: A streak has at least one day.
