function: {name: divisor, params: {n: int}, returns: void, answer: stdout}
entry: main.py
groups:
  checked:
    compare: {checker: divisor/check.py}
