interactor: guess/interactor.py
protocol: kattis
passes: 2
program_limits: {time: 10s, memory: 512MB, output: 1MB}
groups:
  all: {points: 10, aggregate: sum}
