- name: two_pairs
  args:
    numbers: [1, 2, 4, 5]
    target: 6
  expected: 2
  note: 1 + 5 and 2 + 4.

- name: equal_numbers
  args:
    numbers: [3, 3, 3]
    target: 6
  expected: 3

- name: no_partner
  args:
    numbers: [5, -1]
    target: 10
  expected: 0
  note: A number cannot pair with itself.

# Arguments may also be a list, in the order of the call.
- {name: empty, args: [[], 0], expected: 0}
