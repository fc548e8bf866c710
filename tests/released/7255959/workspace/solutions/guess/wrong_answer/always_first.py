input()
print("first")
