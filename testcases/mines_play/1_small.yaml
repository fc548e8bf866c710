- name: one_two_one
  note: No single clue decides anything.
  input: |
    *.*
    ...
    .S.
- name: won_at_once
  input: |
    S..
    ...
    ..*
- name: behind_a_mine
  note: Only the number of mines shows that the last square is clear.
  input: |
    S.*.
- name: needs_the_total
  input: |
    ...*.
    .*...
    ..*.*
    *....
    ....S
