- name: calls
  args: [2]
  calls:
    - {call: push, args: [1]}
    - {call: push, args: {value: 2}}
    - {call: has, args: [99], expected: false}
    - {call: show, expected: 1 2}
    - {call: pop, expected: 2}
    - {call: drain, args: [[7]], expected: {return: 1, into: [7, 1]}}
    - {call: drain, args: [[]], expected: [0, []]}
    - {call: pop, raises: IndexError}
  compare: {tolerance: null, checker: null}
  files: {kept.txt: kept}
  expected_files: {kept.txt: kept}
  note: Each sort of call.
- {name: no_room, args: [0], raises: ValueError}
