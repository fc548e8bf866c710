function: {name: same, params: {n: int}, returns: int}
limits: {time: 400ms, memory: 32MB}
groups:
  all: {points: 1, aggregate: all, accept: all, on_reject: continue}
  always: {points: 2, aggregate: max, accept: always}
  any: {points: 4, aggregate: mean, accept: any}
  break: {points: 12, aggregate: sum, on_reject: break}
  needs_all: {points: 16, requires: [all]}
  needs_others: {points: 32, requires: [always, any], hidden: true}
expectations:
  "partial/*": {score: [30, 60]}
  partial/even.py: {verdict: WA, score: 40}
  right.py: {verdict: AC}
  slow.py: {verdict: TLE}
  large.py: {verdict: MLE}
  crashes.py: {verdict: RE}
  fails.py: {verdict: rejected}
  whatever.py: {verdict: any}
