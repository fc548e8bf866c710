function:
  name: rotate
  params: {rows: "int[][]"}
  returns: void
  answer: rows
answers: reference
python: {prelude: none}
groups:
  stated: {answers: cases}
  computed: {answers: reference}
