def divisor(n):
    print(next(number for number in range(2, n + 1) if n % number == 0))
