- input: "a\n"
  files:
    first.txt: "one\n"
    more/second.txt: {path: data/second.txt}
  expected: "a\na\n"
  expected_files: {joined.txt: "one\ntwo\n"}
  note: The prompt is no part of the output.
