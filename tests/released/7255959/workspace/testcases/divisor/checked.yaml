- args: [6]
  expected: "3"
  files: {kept.txt: kept}
  expected_files: {kept.txt: kept}
