format: 1
title: Weighted total
source: The tests
statement: |
  Add up `values`, each times its weight.
function:
  class: Scale
  name: weightedTotal
  params:
    values: int[]
    weights: double[]
    board: String[]
    unit: char
    offset: long
    huge: bigint
    rounded: boolean
  returns: float
constraints:
  values: {length: [1, 5], range: [-1e3, .inf], distinct: true, sorted: true}
  weights: {same_length: values}
  board:
    rectangular: true
    items: {length: 2, chars: ".*"}
  unit: {one_of: [g, k]}
limits: {time: 500ms, memory: 64MB, output: 512KB}
compare: {tolerance: 1e-6}
reference: trusted.py
libraries:
  trusted.py: [products]
groups:
  open: {points: 10}
  secret:
    points: 30.5
    hidden: true
    compare: {absolute_tolerance: 0.5, relative_tolerance: 0}
