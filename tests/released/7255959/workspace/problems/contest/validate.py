import sys

assert int(input()) <= int(sys.argv[sys.argv.index("--most") + 1])
