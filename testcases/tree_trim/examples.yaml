- name: one_dead_side
  args:
    root: [3, 0, 2, -1, -9, null, 9]
  expected: [3, null, 2, null, 9]
  note: The 0 goes with both of its children.

- name: held_up_from_below
  args:
    root: [-5, -2, 0, null, 1]
  expected: [-5, -2, null, null, 1]
  note: The 1 keeps the two nodes above it.

- name: all_dead
  args:
    root: [0, -1, -3]
  expected: []

- name: no_tree
  args:
    root: []
  expected: []
