print(*range(int(input())), sep="\n")
