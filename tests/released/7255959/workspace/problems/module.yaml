interface:
  functions:
    digits: {params: {length: int}, returns: string}
python: {prelude: typing, ignore_top_level_errors: true}
isolation: case
entry:
  "team_*": [start.py]
