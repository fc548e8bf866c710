- args: ["{(0, 1): {'a'}, None: b'x'}"]
  expected: "[(None, b'x'), ((0, 1), {'a'})]"
  compare: {unordered: true}
- {args: ["{1: 2}"], expected: "True", compare: {truthiness: true}}
