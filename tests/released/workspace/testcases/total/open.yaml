- &first
  name: by_name
  args:
    values: [1, 010]
    weights: [.5, 2.0E0]
    board: ["..", ".*"]
    unit: g
    offset: 1_000
    huge: 123456789012345678901234567890
    rounded: no
  expected: 1020.5000001
  note: Ten is written with a zero before it.
- {args: [[3], [1], [], k, 0, -1, true], expected: 3.05, compare: {tolerance: 0.1}}
- {<<: *first, name: merged}
