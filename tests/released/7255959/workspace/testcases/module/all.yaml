- name: three
  calls:
    - {call: digits, args: [3], expected: "111"}
  compare: {ignore_case: true}
  files: {kept.txt: kept}
  expected_files: {kept.txt: kept}
  note: There is no class, and so no constructor.
