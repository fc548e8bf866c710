- input: |
    hello there
  expected: Hello   There
- {input: "a  b", expected: "A B\n", compare: {exact_spacing: true}}
- {input: "1.0000000001", expected: "1", compare: {tolerate_integers: true}}
