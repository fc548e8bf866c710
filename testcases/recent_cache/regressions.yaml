- name: mutants
  args:
    capacity: 6
  calls:
    - {call: get, args: [3], expected: -1}
    - {call: get, args: [7], expected: -1}
    - {call: put, args: [1, 2]}
    - {call: get, args: [2], expected: -1}
    - {call: put, args: [3, 2]}
    - {call: get, args: [3], expected: 2}
    - {call: put, args: [5, 5]}
    - {call: get, args: [5], expected: 5}
  note: "Found by judge mutate. It catches `(key - (key == 3))` for `key` at line 12, `(key - (key == 3))` for `key` at line 14, `(key - (key == 5))` for `key` at line 14, 11 more slips."

- name: mutants_2
  args:
    capacity: 4
  calls:
    - {call: put, args: [9, 4]}
    - {call: put, args: [2, 0]}
    - {call: get, args: [0], expected: -1}
    - {call: get, args: [2], expected: 0}
    - {call: put, args: [4, 5]}
    - {call: put, args: [2, 2]}
    - {call: get, args: [3], expected: -1}
    - {call: put, args: [4, 5]}
    - {call: get, args: [9], expected: 4}
    - {call: get, args: [0], expected: -1}
  note: "Found by judge mutate. It catches `(key - (key == 3))` for `key` at line 12, `(key + (key == 2))` for `key` at line 12, `(key + (key == 2))` for `key` at line 14, 5 more slips."

- name: mutants_3
  args:
    capacity: 6
  calls:
    - {call: put, args: [11, 6]}
    - {call: put, args: [54, 6]}
    - {call: get, args: [9], expected: -1}
    - {call: put, args: [3, 6]}
    - {call: put, args: [54, 6]}
    - {call: put, args: [6, 54]}
    - {call: put, args: [51, 3]}
    - {call: get, args: [11], expected: 6}
    - {call: put, args: [31, 54]}
    - {call: put, args: [41, 54]}
    - {call: get, args: [51], expected: 3}
    - {call: get, args: [3], expected: -1}
    - {call: get, args: [11], expected: 6}
    - {call: put, args: [54, 54]}
    - {call: put, args: [5, 126]}
    - {call: get, args: [17], expected: -1}
  note: "Found by judge mutate. It catches `(capacity + (capacity == 6))` for `capacity` at line 8, `(self.values[key] - (self.values[key] == 3))` for `self.values[key]` at line 15, `(self.values[key] + (self.values[key] == 6))` for `self.values[key]` at line 15, 6 more slips."

- name: mutants_4
  args:
    capacity: 1
  calls:
    - {call: put, args: [4, 40]}
    - {call: put, args: [5, 50]}
    - {call: put, args: [4, 41]}
    - {call: put, args: [6, 60]}
    - {call: get, args: [6], expected: 60}
    - {call: get, args: [3], expected: -1}
  note: "Found by judge mutate. It catches `(key + (key == 6))` for `key` at line 12, `(key + (key == 6))` for `key` at line 14, `(key + (key == 6))` for `key` at line 15."

- name: mutants_5
  args:
    capacity: 4
  calls:
    - {call: get, args: [1], expected: -1}
    - {call: get, args: [1], expected: -1}
    - {call: put, args: [1, 10]}
    - {call: get, args: [1], expected: 10}
    - {call: get, args: [1], expected: 10}
  note: "Found by judge mutate. It catches `(key - (key == 1))` for `key` at line 12, `(key - (key == 1))` for `key` at line 14, `(key - (key == 1))` for `key` at line 15, 2 more slips."

- name: mutants_6
  args:
    capacity: 3
  calls:
    - {call: get, args: [5], expected: -1}
    - {call: get, args: [4], expected: -1}
    - {call: put, args: [6, 60]}
    - {call: put, args: [6, 60]}
    - {call: put, args: [5, 50]}
    - {call: put, args: [5, 50]}
    - {call: get, args: [5], expected: 50}
    - {call: get, args: [4], expected: -1}
    - {call: put, args: [6, 60]}
    - {call: put, args: [1, 60]}
    - {call: get, args: [5], expected: 50}
    - {call: get, args: [4], expected: -1}
  note: "Found by judge mutate. It catches `(capacity - (capacity == 3))` for `capacity` at line 8, `(key - (key == 5))` for `key` at line 14, `(key - (key == 5))` for `key` at line 15, 4 more slips."

- name: mutants_7
  args:
    capacity: 3
  calls:
    - {call: put, args: [0, 1]}
    - {call: get, args: [0], expected: 1}
    - {call: put, args: [2, 1]}
  note: "Found by judge mutate. It catches `(self.values[key] - (self.values[key] == 1))` for `self.values[key]` at line 15, `(key + (key == 2))` for `key` at line 18, `(value - (value == 1))` for `value` at line 18, 1 more slip."

- name: mutants_8
  args:
    capacity: 4
  calls:
    - {call: put, args: [16, 16]}
    - {call: get, args: [32], expected: -1}
    - {call: put, args: [4, 16]}
    - {call: put, args: [12, 54]}
    - {call: get, args: [3], expected: -1}
    - {call: put, args: [2, 32]}
    - {call: put, args: [13, 16]}
    - {call: get, args: [7], expected: -1}
    - {call: get, args: [13], expected: 16}
    - {call: get, args: [4], expected: 16}
    - {call: put, args: [32, 12]}
  note: "Found by judge mutate. It catches `(key + (key == 2))` for `key` at line 18, `(key + (key == 2))` for `key` at line 19, `(len(self.values) + (len(self.values) == 4))` for `len(self.values)` at line 20."
