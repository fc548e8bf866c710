print("a\na")
