# Written by: judge generate tree_trim --count 15 --seed 0
# Edit this file and judge generate will no longer replace it. Checksum: f2e3cb802e988b8a

- name: single_lowest
  args:
    root: [-9]
  expected: []

- name: single_highest
  args:
    root: [9]
  expected: [9]

- name: extremes
  args:
    root: [9, -9, null, 9, 9, null, null, null, -9]
  expected: [9, -9, null, 9, 9]

- name: complete
  args:
    root: [7, 3, 8, -4, -5, -7, -3, 6, -1, -2, -5, -1, -3]
  expected: [7, 3, 8, -4, null, null, null, 6]

- name: descending
  args:
    root: [-2, 5, -7, 9, 3, -5, -7, null, 7, null, 1, null, -5, -7, null, null, 6, 3]
  expected: [-2, 5, null, 9, 3, null, 7, null, 1, null, 6, 3]

- name: all_equal
  args:
    root: [-4, -4, -4, -4, -4, -4, null, -4, -4, null, null, -4, -4, null, null, null, null, -4, null, -4, null, null, -4]
  expected: []

- name: ascending
  args:
    root: [5, -8, 5, null, -4, null, 7, -8, -2, 5, 9, null, -7, null, -2, null, null, 8, null, null, null, null, -2]
  expected: [5, null, 5, null, 7, 5, 9, null, null, 8]

- name: right_path
  args:
    root: [4, null, 4, null, -6, null, -1, null, 5, null, 9, null, 6, null, 5, null, -8, null, -7, null, 0, null, 1, null, -1]
  expected: [4, null, 4, null, -6, null, -1, null, 5, null, 9, null, 6, null, 5, null, -8, null, -7, null, 0, null, 1]

- name: all_highest
  args:
    root: [9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, null,
      null, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, null, 9, null, 9, null,
      null, 9, 9, 9, 9, 9, 9, null, 9, 9, 9, null, 9, null, null, null, null, 9, null,
      9, null, null, null, null, null, null, 9, 9, null, 9, null, 9, 9, 9, null, 9,
      null, null, null, null, 9, 9, 9, 9, 9, 9, null, 9, 9, 9, 9, 9, null, null, null,
      9, 9, null, 9, null, null, null, null, 9, 9, null, null, null, 9, 9, null, null,
      9, null, 9, null, null, 9, 9, null, 9, 9, 9, null, null, null, null, 9, 9, null,
      null, null, 9, null, 9, null, 9, null, null, 9, 9, null, 9, null, null, 9, 9,
      null, 9, null, null, 9, 9, null, null, null, null, 9, null, 9, 9, null, 9, null,
      9, 9, null, 9, 9, 9, 9, null, null, null, 9, null, null, 9, null, null, 9, null,
      null, null, null, 9, 9, null, null, null, null, null, null, 9, 9, null, 9, 9, 9,
      null, 9, 9, 9, null, null, 9, null, null, 9, 9, 9, null, null, null, null, null,
      null, 9, 9, null, null, 9, 9, 9, 9, 9, 9, null, null, null, 9, 9, 9, 9, 9, null,
      9, null, null, null, 9, 9, null, 9, 9, null, 9, null, null, 9, 9, null, null, 9,
      null, null, 9, null, null, 9, 9, 9, 9, 9, null, 9, 9, null, 9, null, null, null,
      null, 9, null, 9, null, null, null, null, 9, null, null, null, null, null, 9, 9,
      9, null, null, null, null, 9, 9, 9, 9, null, 9, null, 9, null, 9, 9, 9, null,
      null, null, null, null, null, 9, 9, null, 9, 9, 9, 9, null, null, null, null,
      null, null, 9, 9, 9, 9, 9, null, null, null, null, null, null, null, 9, 9, 9,
      null, null, null, null, null, null, null, null, null, null, 9, null, null, null,
      null, null, 9, 9, 9, 9, 9, null, 9, null, null, null, null, 9, 9, null, 9, null,
      9, null, null, null, null, null, 9, null, null, null, 9]
  expected: [9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, null,
    null, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, null, 9, null, 9, null,
    null, 9, 9, 9, 9, 9, 9, null, 9, 9, 9, null, 9, null, null, null, null, 9, null,
    9, null, null, null, null, null, null, 9, 9, null, 9, null, 9, 9, 9, null, 9,
    null, null, null, null, 9, 9, 9, 9, 9, 9, null, 9, 9, 9, 9, 9, null, null, null,
    9, 9, null, 9, null, null, null, null, 9, 9, null, null, null, 9, 9, null, null,
    9, null, 9, null, null, 9, 9, null, 9, 9, 9, null, null, null, null, 9, 9, null,
    null, null, 9, null, 9, null, 9, null, null, 9, 9, null, 9, null, null, 9, 9,
    null, 9, null, null, 9, 9, null, null, null, null, 9, null, 9, 9, null, 9, null,
    9, 9, null, 9, 9, 9, 9, null, null, null, 9, null, null, 9, null, null, 9, null,
    null, null, null, 9, 9, null, null, null, null, null, null, 9, 9, null, 9, 9, 9,
    null, 9, 9, 9, null, null, 9, null, null, 9, 9, 9, null, null, null, null, null,
    null, 9, 9, null, null, 9, 9, 9, 9, 9, 9, null, null, null, 9, 9, 9, 9, 9, null,
    9, null, null, null, 9, 9, null, 9, 9, null, 9, null, null, 9, 9, null, null, 9,
    null, null, 9, null, null, 9, 9, 9, 9, 9, null, 9, 9, null, 9, null, null, null,
    null, 9, null, 9, null, null, null, null, 9, null, null, null, null, null, 9, 9,
    9, null, null, null, null, 9, 9, 9, 9, null, 9, null, 9, null, 9, 9, 9, null,
    null, null, null, null, null, 9, 9, null, 9, 9, 9, 9, null, null, null, null,
    null, null, 9, 9, 9, 9, 9, null, null, null, null, null, null, null, 9, 9, 9,
    null, null, null, null, null, null, null, null, null, null, 9, null, null, null,
    null, null, 9, 9, 9, 9, 9, null, 9, null, null, null, null, 9, 9, null, 9, null,
    9, null, null, null, null, null, 9, null, null, null, 9]

- name: all_lowest
  args:
    root: [-9, -9, -9, -9, -9, -9, -9, -9, -9, null, -9, -9, -9, -9, -9, -9, -9, -9, -9,
      -9, null, null, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9,
      -9, null, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, -9, null, -9,
      -9, -9, -9, -9, null, -9, -9, null, -9, null, null, null, null, null, null,
      null, null, null, -9, null, -9, -9, null, null, null, null, null, -9, -9, -9,
      -9, -9, -9, -9, null, -9, null, -9, null, -9, null, -9, null, null, -9, -9, -9,
      -9, -9, -9, -9, null, -9, -9, -9, -9, null, null, -9, -9, null, -9, null, -9,
      null, -9, null, -9, null, null, null, -9, null, null, -9, -9, -9, null, null,
      -9, -9, -9, -9, -9, null, null, null, null, -9, -9, -9, -9, -9, -9, null, -9,
      -9, null, -9, -9, -9, -9, null, null, null, null, null, null, -9, null, null,
      -9, -9, -9, -9, null, null, -9, -9, null, null, null, -9, null, null, null,
      null, null, -9, null, null, -9, -9, -9, -9, -9, -9, null, -9, -9, -9, null, -9,
      null, null, null, null, null, null, null, null, null, -9, null, -9, -9, null,
      -9, -9, -9, null, null, -9, -9, -9, null, null, null, null, -9, -9, null, null,
      null, null, null, -9, -9, null, null, null, null, null, -9, null, null, null,
      null, -9, -9, null, -9, -9, -9, null, null, -9, -9, null, -9, -9, -9, null,
      null, -9, -9, -9, null, null, null, null, -9, -9, -9, null, null, null, -9, -9,
      null, -9, null, null, null, null, -9, null, null, null, -9, -9, null, -9, -9,
      -9, -9, null, -9, -9, -9, null, null, null, -9, -9, null, null, null, null,
      null, null, -9, null, null, null, null, null, null, null, null, null, null, -9,
      null, -9, null, null, null, -9, -9, null, null, null, null, null, null, -9,
      null, null, null, null, -9, null, -9, -9, null, -9, null, -9, null, -9, null,
      null, null, null, null, null, null, null, null, null, null, null, null, -9,
      null, -9, -9, null, -9, null, -9, -9, -9, null, null, null, null, null, null,
      null, null, null, null, null, -9, null, null, -9, null, -9, -9, null, null,
      null, null, -9, null, null, -9]
  expected: []

- name: largest
  args:
    root: [-2, -7, 9, -5, 9, -2, -2, 9, 4, null, -1, 2, -2, 1, 7, -6, 9, -8, 1, -4, -5,
      -3, -8, -6, 4, -7, -8, -2, -8, null, -6, -5, 5, null, null, 3, 0, null, -8, 4,
      null, null, -2, -7, 5, -5, 8, null, null, -8, -1, 8, 0, 8, -4, 1, -2, -2, -6, 9,
      6, 0, 1, null, null, -2, -2, null, null, null, -8, null, null, null, 0, null,
      -3, null, 3, -4, 7, null, -9, -2, -7, 3, -5, 5, -9, -7, 9, -2, -3, 9, null, 4,
      null, 7, 7, null, -5, 2, -1, null, null, -9, null, null, null, -9, -4, -2, 3, 1,
      null, null, null, null, null, -8, -1, 7, -1, 9, -2, null, null, null, null,
      null, 0, 7, null, 4, 7, null, 0, 5, 2, -1, 7, -4, null, 8, null, -2, -9, null,
      null, 9, -7, null, null, -4, 0, null, -5, null, null, -6, -3, null, null, -5,
      null, -3, -4, null, null, null, null, null, null, -7, 1, 4, 0, null, null, 3,
      null, null, 1, -2, -4, null, null, -7, -3, -5, null, null, 7, 1, null, null, -1,
      null, null, null, null, 2, null, -2, -4, null, null, null, 6, 4, null, null, -7,
      -2, 2, null, null, 5, null, null, null, -5, 7, null, 0, null, null, null, null,
      2, null, 2, null, 5, -5, null, null, null, -7, -3, 4, null, null, -9, -5, null,
      null, null, -1, -6, null, null, -7, -3, 9, null, null, null, null, -8, null, 6,
      null, null, null, null, null, null, null, 5, 0, 8, -7, null, null, -3, -5, null,
      null, null, 3, 0, null, null, -7, null, null, -1, -4, 0, null, 2, null, null,
      -8, null, -4, null, null, -6, 3, -6, null, null, null, -5, -9, null, 5, 9, null,
      0, null, null, null, 7, -7, null, null, null, null, null, null, -7, null, 7, 8,
      -2, -6, null, null, null, null, null, null, 4, null, 5, null, null, null, null,
      null, null, null, -1, 4, null, null, null, null, null, null, 3, null, null,
      null, null, null, null, null, null, null, null, 9, 7, null, 1, -4, null, -4,
      null, null, null, null, null, null, null, 8, null, null, -9, null, null, null,
      null, null, null, null, null, null, null, null, null, null, null, null, -9]
  expected: [-2, -7, 9, -5, 9, -2, -2, 9, 4, null, -1, 2, -2, 1, 7, -6, 9, null, 1, null,
    -5, null, -8, -6, 4, null, -8, -2, -8, null, -6, -5, 5, 3, 0, 4, null, null, 5,
    -5, 8, null, null, 8, 0, 8, -4, 1, -2, -2, null, 9, 6, null, 1, null, null, -2,
    -2, null, -8, null, null, null, 3, -4, 7, 3, -5, 5, -9, -7, 9, -2, -3, 9, null,
    4, null, 7, 7, 2, -1, null, null, null, null, null, -4, null, 3, 1, null, -8,
    -1, 7, -1, 9, -2, 7, null, 4, 7, null, 0, 5, 2, null, 7, -4, null, 8, null, -2,
    -9, null, null, 9, -7, null, null, null, 0, null, null, -6, null, null, -4,
    null, null, null, null, -7, 1, 4, 0, null, null, 3, null, null, 1, -2, null,
    null, null, -5, null, null, 7, 1, null, null, null, null, null, 2, null, -2,
    null, null, null, null, 6, 4, null, null, -7, -2, 2, 5, null, null, 7, 2, null,
    2, null, 5, -5, null, null, null, -7, null, 4, null, null, null, -5, null, -7,
    -3, 9, null, null, null, null, 6, null, null, null, null, null, 5, null, 8,
    null, null, null, -3, -5, null, 3, null, null, null, null, null, -4, 0, null, 2,
    null, null, null, -6, 3, null, -9, null, 5, 9, null, null, null, 7, -7, null,
    null, -7, null, 7, 8, null, null, 4, null, 5, null, null, null, null, 4, null,
    null, 3, null, null, null, null, null, null, null, null, 9, 7, null, 1, null,
    null, null, null, null, null, 8]

- name: left_path
  args:
    root: [-7, -1, null, -2, null, -6, null, -6, null, -4, null, -8, null, 7, null, -3,
      null, -4, null, 7, null, -9, null, 7, null, 6, null, -5, null, 2, null, -7,
      null, 6, null, -7, null, 3, null, 7, null, -4, null, -5, null, -8, null, -9,
      null, -9, null, -2, null, 7, null, -1, null, 2, null, -1, null, 5, null, -3,
      null, 2, null, 2, null, 7, null, -3, null, 2, null, -5, null, -8, null, -1,
      null, 5, null, 6, null, -4, null, 2, null, -2, null, 9, null, -9, null, 6, null,
      6, null, 5, null, -4, null, 2, null, 7, null, 8, null, 7, null, 0, null, -9,
      null, -8, null, -2, null, 3, null, 6, null, -8, null, 5, null, 5, null, 1, null,
      6, null, -8, null, 4, null, -5, null, 9, null, 7, null, 0, null, 4, null, 2,
      null, 0, null, -6, null, -9, null, 9, null, 6, null, 1, null, -2, null, 2, null,
      1, null, -1, null, -5, null, 1, null, -9, null, -7, null, -9, null, -9, null, 9,
      null, 7, null, 5, null, 7, null, 3, null, -1, null, -1, null, 0, null, 1, null,
      1, null, -7, null, 7, null, -9, null, 5, null, 5, null, -5, null, 3, null, -9,
      null, 6, null, 4, null, -1, null, -7, null, 0, null, -8, null, 9, null, 7, null,
      3, null, 4, null, -8, null, 0, null, -1, null, -4, null, -4, null, 0, null, 3,
      null, -5, null, -6, null, 3, null, -9, null, -4, null, -2, null, -3, null, -5,
      null, -9, null, 4, null, -7, null, -7, null, 4, null, -9, null, 4, null, 4,
      null, -4, null, -4, null, 5, null, -6, null, -4, null, -5, null, 9, null, 3,
      null, 6, null, -1, null, -9, null, 8, null, 6, null, 2, null, -1, null, -6,
      null, 7, null, -5, null, 6, null, 7, null, -2, null, 6, null, 6, null, 5, null,
      5, null, -2, null, -5, null, -7, null, -4, null, 2, null, -1, null, 1, null, 5,
      null, -5, null, 6, null, 4, null, -7, null, 2, null, -5, null, 8, null, -8,
      null, 7, null, -1, null, 2, null, 4, null, -2, null, 5, null, -3, null, -9,
      null, 9, null, 0, null, -3, null, -1, null, -2, null, -9, null, -5, null, 5,
      null, -9]
  expected: [-7, -1, null, -2, null, -6, null, -6, null, -4, null, -8, null, 7, null, -3,
    null, -4, null, 7, null, -9, null, 7, null, 6, null, -5, null, 2, null, -7,
    null, 6, null, -7, null, 3, null, 7, null, -4, null, -5, null, -8, null, -9,
    null, -9, null, -2, null, 7, null, -1, null, 2, null, -1, null, 5, null, -3,
    null, 2, null, 2, null, 7, null, -3, null, 2, null, -5, null, -8, null, -1,
    null, 5, null, 6, null, -4, null, 2, null, -2, null, 9, null, -9, null, 6, null,
    6, null, 5, null, -4, null, 2, null, 7, null, 8, null, 7, null, 0, null, -9,
    null, -8, null, -2, null, 3, null, 6, null, -8, null, 5, null, 5, null, 1, null,
    6, null, -8, null, 4, null, -5, null, 9, null, 7, null, 0, null, 4, null, 2,
    null, 0, null, -6, null, -9, null, 9, null, 6, null, 1, null, -2, null, 2, null,
    1, null, -1, null, -5, null, 1, null, -9, null, -7, null, -9, null, -9, null, 9,
    null, 7, null, 5, null, 7, null, 3, null, -1, null, -1, null, 0, null, 1, null,
    1, null, -7, null, 7, null, -9, null, 5, null, 5, null, -5, null, 3, null, -9,
    null, 6, null, 4, null, -1, null, -7, null, 0, null, -8, null, 9, null, 7, null,
    3, null, 4, null, -8, null, 0, null, -1, null, -4, null, -4, null, 0, null, 3,
    null, -5, null, -6, null, 3, null, -9, null, -4, null, -2, null, -3, null, -5,
    null, -9, null, 4, null, -7, null, -7, null, 4, null, -9, null, 4, null, 4,
    null, -4, null, -4, null, 5, null, -6, null, -4, null, -5, null, 9, null, 3,
    null, 6, null, -1, null, -9, null, 8, null, 6, null, 2, null, -1, null, -6,
    null, 7, null, -5, null, 6, null, 7, null, -2, null, 6, null, 6, null, 5, null,
    5, null, -2, null, -5, null, -7, null, -4, null, 2, null, -1, null, 1, null, 5,
    null, -5, null, 6, null, 4, null, -7, null, 2, null, -5, null, 8, null, -8,
    null, 7, null, -1, null, 2, null, 4, null, -2, null, 5, null, -3, null, -9,
    null, 9, null, 0, null, -3, null, -1, null, -2, null, -9, null, -5, null, 5]

- name: random_1
  args:
    root: [9, null, -9]
  expected: [9]

- name: random_2
  args:
    root: [-4, -3, -1, null, -7, 8, -9, -8, null, null, -2, 2, 0, null, 9, 5, -5, null, 1,
      null, null, 5, null, null, null, null, null, null, null, null, 1, 2, 9, 7, 5, 8,
      null, null, 7, 7, null, 8, null, null, 9, null, null, null, -9, null, -3, null,
      -7]
  expected: [-4, -3, -1, null, -7, 8, -9, -8, null, null, -2, 2, null, null, 9, 5, null, null, 1, 5, null, null, null, null, null, null, 1, 2, 9, 7, 5, 8, null, null, 7, 7, null, 8, null, null, 9]

- name: random_3
  args:
    root: [-3, -3, -3, -3, -3, -3, 1, null, null, null, null, -3, -3, -1, 2, null, -3,
      null, null, -3, 0, 2, 3, -3, -3, null, -2, -1, 0, 1, 2, 2, 3, null, -3, null,
      null, -2, -2, -1, 0, 0, 0, 1, 1, 2, 2, 2, 2, 3, 3, null, null, -3, null, -2, -1,
      -1, -1, null, 0, 0, 0, 0, null, 1, 1, 1, 2, null, null, 2, null, null, null, 2,
      3, null, null, null, 3, null, -2, -2, null, -2, null, null, -1, null, null,
      null, 0, null, null, null, 0, null, null, null, 1, 1, null, null, 1, 1, 2, 2,
      null, null, null, 3, 3, 3, 3, null, -2, null, null, null, -1, null, null, null,
      null, 0, null, 1, 1, null, 1, null, 1, null, null, 2, 2, null, null, 2, null,
      null, null, 3, 3, 3, 3, -2, null, null, -1, null, null, null, null, 1, null,
      null, null, null, null, null, null, null, 2, null, 2, 3, 3, null, null, null,
      null, 3, null, null, null, null, null, null, null, null, 2, null, 2, null, 3, 3,
      null, null, 3]
  expected: [-3, null, -3, null, 1, null, 2, 2, 3, 1, 2, 2, 3, 1, 1, 2, 2, 2, 2, 3, 3, 1, 1,
    1, 2, null, null, 2, null, null, null, 2, 3, null, null, null, 3, null, 1, 1,
    null, null, 1, 1, 2, 2, null, null, null, 3, 3, 3, 3, 1, 1, null, 1, null, 1,
    null, null, 2, 2, null, null, 2, null, null, null, 3, 3, 3, 3, null, null, 1,
    null, null, null, null, null, null, null, null, 2, null, 2, 3, 3, null, null,
    null, null, 3, null, null, null, null, 2, null, 2, null, 3, 3, null, null, 3]
