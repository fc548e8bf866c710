count = int(input())
values = [int(word) % 1000000 for word in input().split()]
print(len(set(values[:count])))
