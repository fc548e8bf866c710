function: {name: total, params: {values: "int[]"}, returns: int}
constraints:
  values: {length: [1, 8], range: [0, 9]}
entry: [hw1.py, Main.java]
