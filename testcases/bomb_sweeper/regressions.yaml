- name: mutants
  args:
    board:
      - ".....BB"
      - "...B..."
      - ".B...B."
      - "B.BB.B."
      - "BBB..BB"
      - "B.....B"
      - "..B..B."
  expected: 10.0
  note: "Found by judge mutate. It catches `(wins + (wins == 2))` for `wins` at line 14."

- name: mutants_2
  args:
    board:
      - "..B.."
      - "....."
      - "....."
      - "BBBBB"
      - "B...B"
      - "B...B"
      - "B...B"
      - "BBBBB"
  expected: 22.727272727272727
  note: "Found by judge mutate. It catches `(wins - (wins == 5))` for `wins` at line 14."

- name: mutants_3
  args:
    board:
      - "....."
      - "B...B"
      - "B...B"
      - "B...B"
      - "BBBBB"
  expected: 21.428571428571427
  note: "Found by judge mutate. It catches `(wins - (wins == 3))` for `wins` at line 14."

- name: mutants_4
  args:
    board:
      - ".."
      - ".."
      - ".."
  expected: 100.0
  note: "Found by judge mutate. It catches `(wins + (wins == 6))` for `wins` at line 14."

- name: mutants_5
  args:
    board:
      - "........."
      - ".B..B..B."
      - "........."
      - "........."
      - ".B..B..B."
      - "........."
      - "........."
  expected: 60.0
  note: "Found by judge mutate. It catches `(bombs + (bombs == 6))` for `bombs` at line 14."

- name: mutants_6
  args:
    board:
      - "...B"
      - "BB.."
      - "...."
  expected: 25.0
  note: "Found by judge mutate. It catches `(bombs - (bombs == 3))` for `bombs` at line 14."
