interface:
  class: Stack
  constructor: {capacity: int}
  functions:
    push: {params: {value: int}, returns: void}
    has: {params: {value: int}, returns: bool}
    pop: {returns: int}
    show: {returns: void, answer: stdout}
    drain: {params: {into: "int[]"}, returns: int, answer: [return, into]}
constraints:
  capacity: {range: [1, 9]}
  value: {range: [0, 9]}
  has.value: {range: [0, 99]}
  calls: {length: [1, 20]}
