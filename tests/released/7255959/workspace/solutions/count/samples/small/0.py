print(0, 1, sep="\n")
