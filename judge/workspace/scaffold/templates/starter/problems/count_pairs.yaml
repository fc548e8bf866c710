title: Count Pairs
statement: |
  Count the pairs of positions `i < j` for which `numbers[i] + numbers[j]` equals `target`.
function:
  name: countPairs
  params:
    numbers: int[]
    target: int
  returns: int
constraints:
  numbers: {length: [0, 1000], range: [-100, 100]}
  target: {range: [-200, 200]}
limits: {time: 2s, memory: 256MB}
