# Written by: judge generate homework --count 3 --seed 0
# Edit this file and judge generate will no longer replace it. Checksum: 347db18a0e45d85e

- name: smallest
  args:
    values: [0]
  expected: 0

- name: single_highest
  args:
    values: [9]
  expected: 9

- name: largest
  args:
    values: [1, 8, 3, 2, 8, 8, 1, 3]
  expected: 34
