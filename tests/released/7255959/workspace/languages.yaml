shell:
  suffixes: [.sh, .shell]
  home: [echo, /usr]
  version: echo shell 1 in {home}
  prepare:
    - [sh, -c, 'echo "FACTOR=2" > "$0"', "{cache}/prelude", "{memory}", "{home}"]
  build:
    - [sh, -c, 'cat "$@" > "$0"', "{program}.out", "{cache}/prelude", "{sources}"]
    - sh -n {source}
  run: [sh, "{program}.out", "{folder}", "{memory}"]
  read: [/etc/passw?]
  environment: {GREETING: hello}
  sample: read n; echo $((n * FACTOR))
  stub: |
    read n

# It replaces a built-in language, and takes its suffix.
go:
  run: sh {source}
