title: Best Streak
statement: |
  A shop records its profit or loss on each of `n` days. Find the largest total over a run of one or
  more consecutive days.

  **Input:** a line with `n` (1 to 1,000), then a line with `n` integers, each from -10^9 to 10^9.

  **Output:** the largest total. It may not fit in 32 bits.
