print(*(-1 if number == 20 else number for number in range(int(input()))), sep="\n")
