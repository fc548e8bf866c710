protocol: testlib
compare: {checker: contest/check.py, compare_first: true}
full_score: 100
validator: contest/validate.py
validator_args: [--most, 9]
groups:
  small:
    points: 40
    aggregate: mean
    generate:
      - contest/one.py {1..2}
  large:
    points: 60
    aggregate: min
    validator_args: [--most, 99]
    generate:
      - contest/one.py {10..30..20}
      - contest/several.py {4,5} '7'
expectations:
  off_by_one.py: {score: 50}
