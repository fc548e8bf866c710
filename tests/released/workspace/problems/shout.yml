title: Shout
compare: {ignore_case: true}
groups:
  files:
    compare: {checker: shout/length.py, checker_args: ["1"]}
